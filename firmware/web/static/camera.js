// The camera's page, which starts aiming as it opens.
import { aim, followDeal } from "./aim.js";
import { listen } from "./link.js";

let opening = true;

listen((board) => {
  followDeal(board);
  if (opening && !board.live) aim(true);
  opening = false;
});
