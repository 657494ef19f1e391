"""Reads a query and its texts as one line of JSON, and answers with their logits."""

import json
import sys

import torch
from sentence_transformers import CrossEncoder, __version__

model = CrossEncoder(sys.argv[1], device="cpu", activation_fn=torch.nn.Identity())
print(json.dumps(__version__), flush=True)
for line in sys.stdin:
    call = json.loads(line)
    print(json.dumps(model.predict([(call["query"], text) for text in call["texts"]]).tolist()), flush=True)
