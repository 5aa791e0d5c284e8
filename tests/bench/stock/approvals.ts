// The baseline: what LangGraph's docs lead a competent developer to write. It takes no lock and checks no version.
import { randomUUID } from "node:crypto";
import { Command, END, interrupt, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { PrismaPg } from "@prisma/adapter-pg";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import pg from "pg";
import { z } from "zod";
import { PrismaClient } from "./generated/client";

const PAGE_SIZE = 50;

function create() {
  const pool = new pg.Pool({ connectionString: process.env.STOCK_DATABASE_URL, max: 12 });
  const prisma = new PrismaClient({ adapter: new PrismaPg(pool) });
  const checkpointer = new PostgresSaver(pool);
  const auth = betterAuth({
    baseURL: "http://127.0.0.1",
    secret: process.env.STOCK_SECRET,
    database: prismaAdapter(prisma, { provider: "postgresql" }),
    emailAndPassword: { enabled: true },
    telemetry: { enabled: false },
  });
  const graph = new StateGraph(z.object({ amount: z.number(), outcome: z.string().optional() }))
    .addNode("budget_check", ({ amount }) => {
      if (amount <= 100_000) return { outcome: "Auto-approved (Small amount)" };
      const approved = interrupt(`Amount $${amount / 100} is too large. Do you approve?`);
      return { outcome: approved.yes ? "Approved by manager" : "Rejected by manager" };
    })
    .addEdge(START, "budget_check")
    .addEdge("budget_check", END)
    .compile({ checkpointer });
  return { pool, prisma, checkpointer, auth, graph };
}

export function stock() {
  globalThis.stock ??= create();
  return globalThis.stock;
}

const thread = (id) => ({ configurable: { thread_id: id } });

export async function submit(requester, { title, lines }) {
  const { graph, prisma } = stock();
  const id = randomUUID();
  const amount = lines.reduce((sum, line) => sum + Number(line.amount.replace(".", "")), 0);
  const question = (await graph.invoke({ amount }, thread(id))).__interrupt__?.[0].value;
  const status = question ? "pending" : "approved";
  const [request] = await prisma.$transaction([
    prisma.request.create({
      data: { id, title, amount, lines, requester, approver: "manager@example.com", status, question },
    }),
    prisma.audit.create({ data: { requestId: id, type: "submitted", actor: requester } }),
  ]);
  return request;
}

export async function approve(actor, id) {
  const { graph, prisma } = stock();
  const { outcome } = await graph.invoke(new Command({ resume: { yes: true } }), thread(id));
  const status = outcome === "Approved by manager" ? "approved" : "rejected";
  const [request] = await prisma.$transaction([
    prisma.request.update({ where: { id, approver: actor }, data: { status } }),
    prisma.audit.create({ data: { requestId: id, type: "approve", actor } }),
  ]);
  return request;
}

/** Reads one table, with the question copied onto the row. No checkpoint is touched. */
export async function inbox(approver) {
  const where = { approver, status: "pending" };
  return {
    items: await stock().prisma.request.findMany({ where, orderBy: { createdAt: "asc" }, take: PAGE_SIZE }),
  };
}

/** Reads each card from its thread's interrupt, as the docs do. */
export async function inboxFromThreads(approver) {
  const { items } = await inbox(approver);
  const withQuestion = async (request) => {
    const { tasks } = await stock().graph.getState(thread(request.id));
    return { ...request, question: tasks[0].interrupts[0].value };
  };
  return { items: await Promise.all(items.map(withQuestion)) };
}
