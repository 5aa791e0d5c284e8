import { describe, expect, test } from "vitest";
import { useCompany } from "../policy/support";
import { cardLinesOf, charge, claiming, csv, DAY, flagsOf, importFile, ofx } from "../support/cards";
import { line, submit } from "../support/company";

const people = useCompany();
const FARE = `${DAY},Metro,2.90`;
const add = (...given) => importFile(people.employee, ...given);
const listed = async () =>
  (await cardLinesOf(people.employee)).map(({ merchant, paidBy }) => `${merchant} ${paidBy}`).sort();

describe("a row belongs to its card", () => {
  test("a second card's like row is kept, and the first card's payer stays", async () => {
    await add(csv(FARE, "2026-03-17,Hotel,240.00"), "company");
    expect(await add(csv(FARE), "employee")).toBe(1);
    expect(await listed()).toEqual(["Hotel company", "Metro company", "Metro employee"]);
  });

  test.each([
    ["the digits that were typed", [csv(FARE), "employee", "1111"], [csv(FARE), "employee", "2222"]],
    ["OFX accounts", [ofx("4000-1111", [1, "Metro", "2.90"])], [ofx("XXXX2222", [1, "Metro", "2.90"])]],
    ["their other rows", [csv(FARE, "2026-03-17,Lunch,9.00")], [csv(FARE, "2026-03-18,Books,30.00")]],
  ])(
    "two cards of one's own are told apart by %s, and claiming the second row is flagged",
    async (_, first, second) => {
      for (const upload of [first, second]) expect(await add(...upload)).toBeGreaterThan(0);
      for (const upload of [first, second]) expect(await add(...upload)).toBe(0);
      const fares = (await cardLinesOf(people.employee)).filter(({ merchant }) => merchant === "Metro");
      expect(fares).toHaveLength(2);
      expect(flagsOf(await submit(people.employee, claiming(fares[0])))).toEqual([]);
      expect(flagsOf(await submit(people.employee, claiming(fares[1])))).toEqual(["duplicate"]);
    },
  );

  test("one file can hold several cards", async () => {
    const file = (...cards) =>
      new File(
        [
          ["Date,Card No.,Description,Amount", ...cards.map((card) => `${DAY},${card},Metro,2.90`)].join(
            "\n",
          ),
        ],
        "cards.csv",
      );
    expect(await add(file("**** 0042"))).toBe(1);
    expect(await add(file("7001", "42"))).toBe(1);
    expect((await cardLinesOf(people.employee)).map(({ card }) => card).sort()).toEqual(["0042", "7001"]);
  });

  test("overlapping statements of one card add only what is new, with or without its digits", async () => {
    await add(csv("2026-03-02,Cabs,18.00", FARE));
    expect(await add(csv(FARE, FARE, "2026-03-30,Books,30.00"))).toBe(2);
    expect(
      await add(csv(FARE, FARE, "2026-03-30,Books,30.00", "2026-04-02,Cabs,18.00"), "employee", "1111"),
    ).toBe(1);
    expect(await add(csv("2026-03-02,Cabs,18.00", FARE))).toBe(0);
  });
});

describe.each(["4000-1111", ""])("the bank's id, in an OFX file with the account “%s”", (account) => {
  test("makes a second like fare a new row, and a longer name the same row", async () => {
    await add(ofx(account, ["A1", "Metro", "2.90"]));
    expect(await add(ofx(account, ["A2", "Metro", "2.90"]))).toBe(1);
    expect(await add(ofx(account, ["A1", "Metro Transit Authority", "2.90"], ["A2", "Metro", "2.90"]))).toBe(
      0,
    );
  });

  test("does not count where a bank numbers each file from 1", async () => {
    await add(ofx(account, [1, "Cabs", "18.00", "2026-03-15"], [2, "Metro", "2.90"]));
    expect(await add(ofx(account, [1, "Metro", "2.90"], [2, "Books", "30.00", "2026-03-17"]))).toBe(1);
    expect(await listed()).toEqual(["Books employee", "Cabs employee", "Metro employee"]);
  });

  test("does not count where a bank makes new ones for each download, or repeats one", async () => {
    await add(ofx(account, ["a", "Cabs", "18.00"], ["b", "Metro", "2.90"]));
    expect(await add(ofx(account, ["c", "Cabs", "18.00"], ["d", "Metro", "2.90"]))).toBe(0);
    expect(await add(ofx(account, [0, "Cabs", "18.00"], [0, "Metro", "2.90"], [0, "Metro", "2.90"]))).toBe(1);
  });
});

test("like rows of one statement are no duplicates, in one request or in two", async () => {
  const { employee } = people;
  await add(csv(FARE, FARE, FARE));
  const [first, ...rest] = await cardLinesOf(employee);
  for (const rows of [rest, [first]])
    expect(
      (
        await submit(
          employee,
          rows.map((row) => claiming(row)),
        )
      ).status,
    ).toBe("approved");
});

test("a purchase that is both typed and imported is a duplicate in either order, however the bank spells it", async () => {
  const { employee } = people;
  await submit(employee, line("31.40", { date: DAY, merchant: "Taxi" }));
  expect(
    flagsOf(await submit(employee, claiming(await charge(employee, "employee", "CAB*7781", "31.40")))),
  ).toEqual(["duplicate"]);
  await submit(employee, claiming(await charge(employee, "employee", "SQ *BEANS", "8.20")));
  expect(flagsOf(await submit(employee, line("8.20", { date: DAY, merchant: "Coffee" })))).toEqual([
    "duplicate",
  ]);
});
