import { startPostgres } from "../../support/postgres-server";

export default function setup() {
  const server = startPostgres();
  process.env.TEST_POSTGRES_URL = server.url;
  return () => server.stop();
}
