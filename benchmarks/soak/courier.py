"""Delivers webhooks badly: late, out of order, some twice, each to any of the workers."""

import random
import threading

from tests.standin.webhooks import post

LATEST = 2  # seconds
DUPLICATED = 0.2


class Courier:
    def __init__(self, webhooks, workers, seed):
        self.webhooks, self.workers, self.random = webhooks, workers, random.Random(seed)
        self.duplicated = set()

    def __call__(self, delivery):
        url = self.random.choice(self.workers).webhook_url
        timer = threading.Timer(self.random.uniform(0, LATEST), post, (delivery, url))
        timer.daemon = True
        timer.start()
        if not delivery.redelivery and self.random.random() < DUPLICATED:
            self.duplicated.add(delivery.guid)
            self.webhooks.send(delivery.again())
