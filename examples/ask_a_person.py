# Runs a LangGraph graph, and has a person answer its interrupts in Countersign.
#
#   pip install langgraph httpx
#   COUNTERSIGN_TOKEN=cs_… python ask_a_person.py
import os
from typing import TypedDict
from uuid import uuid4

import httpx
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt

api = httpx.Client(
    base_url=os.environ.get("COUNTERSIGN_URL", "http://127.0.0.1:3000") + "/api/v1",
    headers={"Authorization": "Bearer " + os.environ["COUNTERSIGN_TOKEN"]},
    timeout=60,
)


def run_with_approvals(graph, state, thread_id):
    config, turn = {"configurable": {"thread_id": thread_id}}, 0
    while pauses := (result := graph.invoke(state, config)).get("__interrupt__"):
        turn += 1  # A node's second interrupt can have the id of its first.
        ask = lambda pause: {"threadId": thread_id, "interruptId": f"{pause.id}:{turn}", "value": pause.value}
        cards = {pause.id: api.post("/interrupts", json=ask(pause)).raise_for_status().json() for pause in pauses}
        state = Command(resume={id: answer_to(card) for id, card in cards.items()})
    return result


def answer_to(card):
    print("Waiting for an answer:", card["url"], flush=True)
    while card["status"] == "pending":
        card = api.get(f"/interrupts/{card['id']}?wait=30").raise_for_status().json()
    if card["status"] == "cancelled":
        raise RuntimeError("The question was cancelled.")
    return card["resume"]


class State(TypedDict):
    order: str
    answer: bool | str


def refund(state: State):
    return {"answer": interrupt(f"Refund order {state['order']}?")}


if __name__ == "__main__":
    graph = StateGraph(State).add_node(refund).add_edge(START, "refund").compile(InMemorySaver())
    print(run_with_approvals(graph, {"order": "A-1041"}, str(uuid4())))
