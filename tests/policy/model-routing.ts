// "Rules" and "Who is asked" of docs/policies.md, restated over plain names. It shares no code with the engine.

export function above(org, name) {
  const { manager } = org.people[name];
  return manager ? [manager, ...above(org, manager)] : [];
}

export function canDecide(org, name) {
  const { active, roles } = org.people[name];
  const manages = Object.values(org.people).some((other) => other.active && other.manager === name);
  return active && (manages || roles.join() !== "auditor");
}

export const withRole = (org, role) =>
  Object.keys(org.people)
    .filter((name) => canDecide(org, name) && org.people[name].roles.includes(role))
    .sort();

export const signatures = (request) =>
  request.steps.flatMap(({ seats }) => (seats ?? []).flatMap(({ signed }) => signed ?? []));
export const usedUp = (request) => signatures(request).flatMap(({ by, behalf }) => [by, behalf ?? by]);
export const currentStep = (request) =>
  request.steps.find(({ seats }) => !seats || seats.some(({ signed }) => !signed));
export const totalOf = (lines) => lines.reduce((sum, { amount }) => sum + amount, 0);

function holds({ kind, value }, { lines, requester, department }) {
  if (kind === "amount_over") return totalOf(lines) > value;
  if (kind === "amount_at_most") return totalOf(lines) <= value;
  if (kind === "category") return lines.some(({ amount, category }) => amount > 0 && category === value);
  return kind === "department" ? department === value : value.includes(requester);
}

function labelOf({ kind, role, people, all }) {
  if (kind === "role") return `role ${role} ${all}`;
  return kind === "people" ? `${people.toSorted()} ${all && people.length > 1}` : kind;
}

/** Merges in the steps of each rule that applies. Steps already there stay. */
export function addSteps(request) {
  const { steps, policy } = request;
  for (const rule of policy.rules) {
    if (totalOf(request.lines) === 0 || !rule.when.every((when) => holds(when, request))) continue;
    const labels = rule.ask.map(labelOf);
    const ids = labels.map((label, i) => `${label} ${labels.slice(0, i).filter((l) => l === label).length}`);
    rule.ask.forEach((step, i) => {
      const shared = steps.find(({ id }) => id === ids[i]);
      const ahead = steps.findIndex(({ id, seats }) => !seats && ids.indexOf(id) > i);
      if (shared) shared.days = Math.min(shared.days, step.days);
      else steps.splice(ahead < 0 ? steps.length : ahead, 0, { ...step, id: ids[i] });
    });
  }
}

export function seatsFor(org, request, { kind, all, people, role }) {
  const barred = [request.requester, ...usedUp(request)];
  const listed = kind === "role" ? withRole(org, role).filter((name) => !barred.includes(name)) : people;
  return all && listed?.length ? listed.map((owner) => ({ owner })) : [{}];
}

const isEligible = (org, request, name, used) =>
  canDecide(org, name) && name !== request.requester && !used.includes(name);

/** The limits that delegation, reassignment and escalation share. */
export function mayTakeOver(org, request, name, used = usedUp(request)) {
  const { kind, role } = currentStep(request);
  if (!isEligible(org, request, name, used)) return false;
  return kind === "role" ? withRole(org, role).includes(name) : !above(org, name).includes(request.requester);
}

function askedFor(org, request, seat, used) {
  const step = currentStep(request);
  const mayTake = (name) => mayTakeOver(org, request, name, used);
  const unseated = (name) => !step.seats.some(({ owner, signed }) => owner === name && !signed);
  const finance = withRole(org, "finance");
  const lastResort = finance.filter(unseated);
  const fallbacks = [[request.policy.top].filter(Boolean).filter(unseated), lastResort];
  const line = above(org, request.requester).map((name) => [name]);
  const listed = seat.owner ? [seat.owner] : step.people;
  const groups = {
    manager: () => [...line, ...fallbacks],
    managers_manager: () => [...line.slice(1), ...fallbacks],
    people: () => [
      listed,
      listed.flatMap((name) => above(org, name).filter(mayTake).filter(unseated).slice(0, 1)),
      ...fallbacks,
    ],
    role: () => [[seat.owner].filter(Boolean).filter(mayTake), withRole(org, step.role).filter(unseated)],
  }[step.kind]();

  const eligible = (name) => isEligible(org, request, name, used);
  const handed = [seat.handedTo].filter(Boolean).filter(mayTake);
  const group = [handed, ...groups].find((names) => names.some(eligible)) ?? [];
  const first = group.filter(eligible);
  const levels = Math.max(0, request.missed - 1);
  const asked = [...first, ...first.flatMap((name) => above(org, name).filter(mayTake).slice(0, levels))];
  const covers = asked.flatMap((name) =>
    org.absences
      .filter(({ who, from, to }) => who === name && from <= org.day && org.day <= to)
      .filter(({ cover }) => mayTake(cover) && (group !== lastResort || finance.includes(cover)))
      .map(({ cover }) => ({ by: cover, behalf: name })),
  );
  return [...asked.map((by) => ({ by })), ...covers];
}

/** Who has a card, for which seat, and whether some seat has nobody. */
export function cardsOf(org, request) {
  if (request.status !== "pending") return { cards: [], vacant: false };
  const open = currentStep(request).seats.filter(({ signed }) => !signed);
  const offers = open.flatMap((seat) => {
    const fresh = askedFor(org, request, seat, usedUp(request));
    const again = fresh.length === 0 && org.small;
    return (again ? askedFor(org, request, seat, []) : fresh).map((offer) => ({ ...offer, seat, again }));
  });
  const preferred = [
    ...offers.filter(({ by, seat }) => seat.owner === by),
    ...offers.filter(({ behalf }) => !behalf),
    ...offers,
  ];
  return {
    cards: [...new Set(preferred.map(({ by }) => by))].map((name) => preferred.find(({ by }) => by === name)),
    vacant: open.some((seat) => !offers.some((offer) => offer.seat === seat)),
  };
}
