"""Programs for working on the project: accuracy, benchmarks, the soak and picture makers."""
