"""A bot that knows no rules: it picks the largest patch from the legal moves that it is sent."""

import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    sizes = {str(patch["id"]): "".join(patch["shape"]).count("#") for patch in request["position"]["circle"]}
    move = max(request["legal_moves"], key=lambda move: sizes.get(move.partition(":")[0], 0))
    print(json.dumps({"move": move}), flush=True)
