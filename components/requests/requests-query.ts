type Filters = Partial<Record<"view" | "status" | "q", unknown>>;

/** The API query for the filters in the page's address, the same on the server and in the browser. */
export function requestsQueryFrom({ view, status, q }: Filters): Record<string, string> {
  return {
    mine: String(view !== "all"),
    ...(Boolean(status) && { status: String(status) }),
    ...(Boolean(q) && { q: String(q) }),
  };
}

export function requestsPath(query: Record<string, string>): string {
  return `/requests?${new URLSearchParams(query)}`;
}
