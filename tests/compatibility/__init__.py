"""Tests that everything an earlier release offered still works, seen only from outside.

Each folder here is named for a release, and holds what that release really printed, served and
saved. Every test runs on every such folder, so a later release only adds its own, with
what it added: it has no `api.json` if it added no names. A recording is never edited to suit new
code. The pictures are rendered.

    commands.jsonl    command lines, each with its exit status and what it printed
    verdicts.jsonl    typed claims and pieces, with every shape of reason
    rules.json        each game's house rules and their values, the default first
    api.json          the names in `__all__`, their members and their arguments
    routes.json       the documented routes, and the kind of content of each
    settings/         configuration files that between them use every key
    photos/           the pictures and videos that the commands read
    folders/NAME/     a data folder: `journal.sql`, `reveals/`, and `recorded.json`, which gives
                      its history, its phones' cookies, and what they saw as they played on
"""
