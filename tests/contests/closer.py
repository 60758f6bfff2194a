"""A process that closes a cup, and does as it is told at the first batches of one step.

`python -m tests.contests.closer CODE STEP (go | wait | die)...`
"""

import os
import signal
import sys

import django


def die(batch):
    """With the batch written, and its transaction still open."""

    def write():
        batch.write()
        os.kill(os.getpid(), signal.SIGKILL)

    return batch._replace(write=write)


def wait(batch):
    """With the batch worked out, until a line comes."""
    print("ready", flush=True)
    input()
    return batch


DEEDS = {"go": lambda batch: batch, "wait": wait, "die": die}


def main(code, step_name, *deeds):
    django.setup()
    from games.models.contests import Contest
    from games.services.contests import closing

    def awkward(step):
        def batches(contest, bookmark):
            for deed, batch in zip(deeds, step(contest, bookmark), strict=True):
                yield DEEDS[deed](batch)

        return batches if step.__name__.endswith(step_name) else step

    contest = Contest.objects.get(code=code)
    closing._time_out_games = awkward(closing._time_out_games)
    closing.STEPS[contest.mode] = tuple(map(awkward, closing.STEPS[contest.mode]))
    closing.close(contest)


if __name__ == "__main__":
    main(*sys.argv[1:])
