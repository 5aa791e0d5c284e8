import { interrupt } from "@langchain/langgraph";
import { allOf, phrase } from "@/lib/language/phrase";
import { RATE_ANSWERS, type RateAnswer, type RatePause } from "../pauses";
import { type Line, lacksRate, type State } from "../state";
import { withdrawnBy } from "../verdicts";

type MissingRate = Pick<Line, "currency" | "date">;

export function missingRatesOf(lines: Line[]): MissingRate[] {
  const missing = lines
    .filter(lacksRate)
    .map(({ currency, date }) => [currency + date, { currency, date }] as const);
  return [...new Map(missing).values()];
}

/** Waits for finance to set an exchange rate. A rate is never guessed. */
export function awaitRate(state: State): Partial<State> {
  const currencies = new Set(missingRatesOf(state.request.lines).map(({ currency }) => currency));
  const answer = interrupt<RatePause, RateAnswer>({
    type: "rate",
    question: phrase("Waiting for finance to set an exchange rate for {currencies}.", {
      currencies: allOf([...currencies]),
    }),
    allowed: RATE_ANSWERS,
  });
  const trail = [...state.trail, "await_rate"];
  return answer.type === "withdraw"
    ? { trail, verdict: withdrawnBy(answer.by) }
    : { trail, request: answer.request };
}
