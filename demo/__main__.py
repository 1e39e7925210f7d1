"""`make demo`: a pull request drifts, the App blocks it, the agent undoes the drift, the App passes it."""

import sys

from demo import shop
from demo.launcher import AppProcess
from tests.standin import GitHub


def show(run, expected, in_full=False):
    print(f"\nCheck run {run.name} on {run.head_sha[:7]}: {run.conclusion}\n{run.title}\n")
    if in_full:
        print(*filter(None, (run.summary, run.text)), sep="\n")
        for note in run.annotations:
            print(f"Annotation ({note['annotation_level']}) {note['path']}:{note['start_line']}: {note['title']}")
        print("Buttons:", *(f"[{button['label']}]" for button in run.actions), end="\n\n")
    if run.conclusion != expected:
        sys.exit(f"The demo expected the conclusion {expected}.")


def main():
    with GitHub() as github, AppProcess(github) as app:
        print(f"The App runs at {app.url}, against a stand-in for GitHub at {github.url}.")
        try:
            pull = shop.open_drifting_pull(shop.create(github))
            print(f'An issue asks: "{shop.TASK}", within shop/search/.')
            print(f"An agent opens pull request #{pull.number}, which also changes {' and '.join(shop.DRIFT)}.")
            blocked = pull.wait_for_check(timeout=60)
            show(blocked, "failure", in_full=True)
            if not blocked.annotations:
                sys.exit("The demo expected findings.")
            print("The agent puts those two files back.")
            pull.push({path: shop.FILES[path] for path in shop.DRIFT}, "Keep to the task")
            show(pull.wait_for_check(timeout=60), "success")
        except TimeoutError as error:
            sys.exit(f"The demo {error}. The App's log:\n{app.log}")


main()
