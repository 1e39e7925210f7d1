from scopegate.graph.language import Language, Link, Scan


class Reader(Language):
    @staticmethod
    def scan(source: bytes) -> Scan:
        return Scan()

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        return ()
