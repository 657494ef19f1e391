"""Writes test/fixtures/reranker-scores.jsonl: what sentence-transformers' CrossEncoder makes of these pairs."""

import hashlib
import json

import torch
from sentence_transformers import CrossEncoder

QUESTION = "How many people had to leave their homes?"
ANSWER = "About 4,000 residents were moved out of their houses as the river rose. "
OTHER = "The council will meet on Friday to discuss the bridge. "

# Each part is a text, and how many times it is repeated.
SHORT = [
    [(query, 1), (text, 1)]
    for query, texts in {
        QUESTION: [ANSWER, OTHER, "Many homes in the town are made of brick.", "Yes.", ""],
        "Who repaired the café's roof?": ["Zoë O'Neill mended the roof of the café for £1,200 🙂.", OTHER],
        "Bão đổ bộ vào lúc nào?": ["Cơn bão đổ bộ vào Đà Nẵng lúc 3 giờ sáng thứ Ba.", "Giá gạo tăng nhẹ trong tuần."],
        "桥什么时候重新开放?": ["大桥将于下周一重新开放。", "Die Brücke wird am Montag wieder geöffnet."],
        "What does [SEP] or </s> mean?": ["A model reads [SEP] or </s> as the end of a text."],
        "": [ANSWER],
    }.items()
    for text in texts
]
# Too long: the text, the query, both with either the longer, and both alike.
LONG = [
    [(QUESTION, 1), (ANSWER, 50)],
    [(OTHER, 60), (ANSWER, 1)],
    [(OTHER, 30), (ANSWER, 30)],
    [(ANSWER, 30), (OTHER, 30)],
    [(ANSWER, 60), (OTHER, 60)],
    [(OTHER, 30), (OTHER, 30)],
]

with open("test/fixtures/reranker-scores.jsonl", "w", encoding="utf8") as file:
    for name in ["cross-encoder/ms-marco-MiniLM-L6-v2", "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"]:
        model = CrossEncoder(name, device="cpu", activation_fn=torch.nn.Identity())
        for query, text in SHORT + LONG:
            pair = [(words * times).strip() for words, times in (query, text)]
            ids = model.preprocess([pair])["input_ids"][0].tolist()
            digest = hashlib.sha256(",".join(map(str, ids)).encode()).hexdigest()[:12]
            score = round(float(model.predict([pair])[0]), 4)
            row = {"model": name, "query": query, "text": text, "tokens": len(ids), "idsDigest": digest, "score": score}
            print(json.dumps(row, ensure_ascii=False), file=file)
