"""The generator of docs/build.md's parts list, pin tables, wiring diagrams and pictures."""
