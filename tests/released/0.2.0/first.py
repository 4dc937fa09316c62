import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    answers = [decision["legal"][0] for decision in message["decisions"]]
    print(json.dumps({"protocol": 1, "id": message["id"], "answers": answers}), flush=True)
