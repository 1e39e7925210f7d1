# pre-commit's list of files leaves out deletions, so this hook reads the change from git itself.
- id: scopegate
  name: scopegate
  description: Judge the branch, with what is about to be committed, as its pull request will be judged.
  entry: scopegate hooks pre-commit
  language: python
  pass_filenames: false
  always_run: true
  verbose: true  # or a finding that only waits for an approval would not be shown
  stages: [pre-commit, pre-push]
  minimum_pre_commit_version: 3.2.0
