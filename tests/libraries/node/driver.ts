// Takes a lock of a Node.js library, or stores data. test_libraries.py describes the arguments and the output.

import { createKeyv } from "@keyv/redis";
import { Queue, Worker } from "bullmq";
import { RedisStore } from "connect-redis";
import { Cookie } from "express-session";
import { Redis } from "ioredis";
import { randomUUID } from "node:crypto";
import { RateLimiterRedis } from "rate-limiter-flexible";
import { createClient } from "redis";
import { Mutex, Semaphore } from "redis-semaphore";
import Redlock from "redlock";

const connection = { host: "127.0.0.1", port: Number(process.argv[2]) };
const client = new Redis(connection);
const minute = 60_000;
const patient = { lockTimeout: minute, acquireTimeout: minute };

async function storeData(): Promise<void> {
  const url = `redis://${connection.host}:${connection.port}`;
  await createKeyv(url).set("lock:side-door", randomUUID(), 60 * minute);
  const sessions = await createClient({ url }).connect();
  for (const prefix of ["sess:", "lock-shop:sess:"]) {
    await new RedisStore({ client: sessions, prefix }).set(randomUUID(), { cookie: new Cookie() });
  }
  await new RateLimiterRedis({ storeClient: client, points: 5, duration: 3600 }).consume("lock:ada");
  process.exit();
}

async function runJob(prefix: string): Promise<void> {
  await new Queue("mail", { connection, prefix }).add("send", {});
  await new Promise((started) => new Worker("mail", () => new Promise(() => started(null)), { connection, prefix }));
}

const cases: Record<string, () => Promise<unknown>> = {
  data: storeData,
  redlock: () => new Redlock([client], { retryCount: -1 }).acquire(["locks:account:7"], minute),
  mutex: () => new Mutex(client, "mail", patient).acquire(),
  "mutex-prefix": () => new Mutex(new Redis({ ...connection, keyPrefix: "shop:" }), "mail", patient).acquire(),
  semaphore: () => new Semaphore(client, "pool", 1, patient).acquire(),
  bullmq: () => runJob("bull"),
  "bullmq-prefix": () => runJob("{shop}"),
};
console.log("trying");
void cases[process.argv[3]]().then(() => {
  console.log("held");
  process.stdin.on("end", () => process.exit()).resume();
});
