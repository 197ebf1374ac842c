import json
from pathlib import Path

import pytest

from converter.page.session import Session


@pytest.fixture
def ask(muster):
    """Asks a session about some files, as the page does. Gives the value, or the error's words."""
    paths = []
    session = Session(lambda file: paths[file].read_bytes(), lambda *_: None)

    def asking(job, *given, state=(), **arguments):
        paths.extend(Path(each) for each in given if Path(each) not in paths)
        files = [
            {"id": paths.index(Path(each)), "path": each, "size": Path(each).stat().st_size}
            for each in given
        ]
        chosen = {
            "pasted": "",
            "side": None,
            "ledBy": None,
            "allRows": False,
            "hiddenRows": False,
            **dict(state),
        }
        request = {"job": job, "arguments": arguments, "state": {"files": files, **chosen}}
        answer = json.loads(session.answer(json.dumps(request))[0])
        return answer.get("error") or answer["value"]

    return asking
