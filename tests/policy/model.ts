// The answers, deadlines and reopening of docs/policies.md. Each command returns the HTTP status that is due.
import { above, addSteps, canDecide, cardsOf, currentStep, mayTakeOver, seatsFor } from "./model-routing";

const MANAGER = { kind: "manager", id: "manager 0", days: 3 };

export class Model {
  requests = [];
  policy = { rules: [{ when: [{ kind: "amount_over", value: 1000 }], ask: [MANAGER] }], top: null };

  constructor(people) {
    this.org = { people: structuredClone(people), absences: [], small: false, day: 0 };
  }

  submit(requester, lines) {
    if (!this.org.people[requester].active) return 401;
    if (!canDecide(this.org, requester)) return 403;
    const { department } = this.org.people[requester];
    const request = { requester, department, lines, policy: this.policy, steps: [], asked: [], version: 1 };
    this.requests.push(request);
    this.route(request);
    this.deal(request);
    return 200;
  }

  act(request, actor, { type, stale, lines, to }) {
    const { active, roles } = this.org.people[actor];
    const own = actor === request.requester;
    const { cards } = cardsOf(this.org, request);
    const card = cards.find(({ by }) => by === actor);
    if (!active) return 401;
    if (!own && roles.length === 0 && !request.asked.includes(actor)) return 404;

    const [pending, sentBack] = [request.status === "pending", request.status === "changes_requested"];
    const isDecider = request.undo?.by === actor && canDecide(this.org, actor);
    const [possible, permitted] = {
      withdraw: [
        pending || sentBack || request.undo?.by === null,
        own || (roles.includes("finance") && !this.org.people[request.requester].active),
      ],
      resubmit: [sentBack, own],
      reopen: [request.undo, !own && (isDecider || roles.includes("finance"))],
      reassign: [pending, card || (!own && roles.includes("admin"))],
    }[type] ?? [pending, card];
    if (stale || !possible) return 409;
    if (!permitted) return 403;
    if (type === "edit" && lines.some(({ amount }, i) => amount > request.lines[i].amount)) return 422;
    if (type === "reassign" && !this.handOver(request, cards, card, to, actor)) return 422;

    const { undo } = request;
    request.undo = ["approve", "edit", "reject", "send_back"].includes(type)
      ? { by: actor, ...structuredClone({ steps: request.steps, lines: request.lines }) }
      : null;
    if (type === "edit" || type === "resubmit") request.lines = lines;
    if (type === "approve" || type === "edit") {
      card.seat.signed = { by: actor, behalf: card.behalf, again: card.again };
      this.route(request);
    } else if (type === "resubmit" || (type === "reopen" && !undo.by)) {
      request.steps = [];
      this.route(request, { forced: true });
    } else if (type === "reopen") {
      Object.assign(request, { status: "pending", steps: undo.steps, lines: undo.lines });
      this.startClock(request);
    } else if (type === "reassign") this.startClock(request);
    else request.status = { reject: "rejected", send_back: "changes_requested", withdraw: "withdrawn" }[type];
    request.version++;
    this.deal(request);
    return 200;
  }

  handOver(request, cards, card, to, actor) {
    const open = currentStep(request).seats.filter(({ signed }) => !signed);
    const seat = card?.seat ?? open.find((one) => !cards.some((held) => held.seat === one)) ?? open[0];
    const hasIt = card?.by === to || (cards.length === 1 && cards[0].by === to);
    const seated = open.some((one) => one.owner === to && (one !== seat || !seat.handedTo));
    const takesHeldSeat = !card && to === actor && cards.some((held) => held.seat === seat);
    if (hasIt || seated || takesHeldSeat || !mayTakeOver(this.org, request, to)) return false;
    seat.handedTo = to;
    return true;
  }

  route(request, { forced } = {}) {
    addSteps(request);
    if (request.steps.length === 0 && forced) request.steps.push({ ...MANAGER });
    if (request.steps.length === 0) request.undo = { by: null };
    const step = currentStep(request);
    request.status = step ? "pending" : "approved";
    if (!step || step.seats) return;
    step.seats = seatsFor(this.org, request, step);
    this.startClock(request);
  }

  startClock(request) {
    Object.assign(request, { missed: 0, due: this.org.day + currentStep(request).days });
  }

  deal(request) {
    request.holders = cardsOf(this.org, request).cards.map(({ by }) => by);
    request.asked.push(...request.holders);
  }

  /** Moves waiting cards after any change to the company. */
  changed(change) {
    change();
    for (const request of this.requests.filter(({ status }) => status === "pending")) {
      const now = cardsOf(this.org, request).cards.map(({ by }) => by);
      const moved = now.length + request.holders.length > 0;
      if (moved && !now.some((name) => request.holders.includes(name))) this.startClock(request);
      this.deal(request);
    }
    return 200;
  }

  updatePerson(name, update) {
    const { manager } = update;
    const person = this.org.people[name];
    if (manager && [manager, ...above(this.org, manager)].includes(name)) return 422;
    if (manager && !this.org.people[manager].active && manager !== person.manager) return 422;
    // The admin makes every change here, and may not take a held card by becoming someone's manager.
    const after = { ...this.org, people: { ...this.org.people, [name]: { ...person, ...update } } };
    const isTaken = (request) => {
      const now = cardsOf(after, request).cards.map(({ by }) => by);
      const isHeld = request.status === "pending";
      const { holders } = request;
      return (
        isHeld &&
        now.includes("admin") &&
        !holders.includes("admin") &&
        holders.some((by) => !now.includes(by))
      );
    };
    if (manager === "admin" && person.manager !== "admin" && this.requests.some(isTaken)) return 422;
    return this.changed(() => Object.assign(person, update));
  }

  delegate(absence) {
    const { who, cover, from, to } = absence;
    const overlaps = this.org.absences.some(
      (other) => other.who === who && other.from <= to && from <= other.to,
    );
    // The admin arranges all cover here, and may not name themselves.
    if (who === cover || cover === "admin" || overlaps || !canDecide(this.org, cover)) return 422;
    return this.changed(() => this.org.absences.push(absence));
  }

  setSmallCompany(small) {
    return this.changed(() => Object.assign(this.org, { small }));
  }

  wait(days) {
    this.changed(() => Object.assign(this.org, { day: this.org.day + days }));
    for (const request of this.requests) {
      if (request.status !== "pending" || request.due > this.org.day) continue;
      request.due = this.org.day + currentStep(request).days;
      if (request.holders.length > 0) request.missed++;
      this.deal(request);
    }
    return 200;
  }
}
