"""Things to keep or print: journals, scenario sheets and card labels."""
