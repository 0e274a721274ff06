import assert from "node:assert/strict";
import { test } from "node:test";
import { Goodbye_Cause } from "../../client/web/proto/messages_pb";
import { setUp } from "./pretended_network.js";

const REMOVE = { case: "remove", value: { piece: "cog" } };

test("after a break it asks for the same seat and sends only the unanswered commands again", async (context) => {
  const { sockets, pass, join } = setUp(context);
  const link = join();
  const answers = [link.command(REMOVE), link.command(REMOVE)];
  const [first, second] = sockets[0].all("command").map(({ number }) => number);
  sockets[0].say("answer", { number: first });
  sockets[0].onclose();
  assert.match((await link.command(REMOVE)).refusal, /no connection/);
  pass(500);
  sockets[1].welcome({ lastCommand: second });
  assert.equal(sockets[1].all("hello")[0].seatToken, "token");
  assert.deepEqual(sockets[1].all("command"), sockets[0].all("command").slice(1));
  sockets[1].say("answer", { number: second, refusal: "no such piece" });
  assert.equal((await answers[1]).refusal, "no such piece");
});

test("300 pages that drop together come back spread out", (context) => {
  const { sockets, pass, join } = setUp(context);
  for (let page = 0; page < 300; page++) join();
  for (const socket of [...sockets]) socket.onclose();
  pass(500);
  const times = sockets.slice(300).map(({ openedAt }) => openedAt);
  assert.equal(times.length, 300);
  assert.ok(new Set(times).size > 100);
});

test("however long the server is away, the next try is at most 3 s off", (context) => {
  const { sockets, pass, join } = setUp(context);
  join();
  for (let failure = 0; failure < 20; failure++) {
    sockets[failure].onclose();
    pass(3001);
    assert.equal(sockets.length, failure + 2);
  }
});

test("on waking, a socket that looks open but is dead is replaced within 3 s", (context) => {
  const { sockets, pass, join } = setUp(context);
  join();
  globalThis.document.dispatchEvent(new Event("visibilitychange"));
  pass(2000);
  assert.equal(sockets.length, 2);
});

test("an idle link is kept by its pings, and a silent one is replaced", (context) => {
  const { sockets, pass, join } = setUp(context);
  const link = join();
  for (let second = 0; second < 70; second++) {
    pass(1000);
    sockets[0].say("pong", {});
  }
  assert.equal(sockets[0].all("ping").length, 70);
  assert.equal(link.status.value.state, "online");
  pass(10_000);
  assert.equal(sockets.length, 2);
});

test("while frames come it pings only to keep hold of something, and notices when they stop", (context) => {
  const { sockets, pass, join } = setUp(context);
  const link = join();
  const pingsAfter = (seconds) => {
    for (; seconds > 0; seconds--) {
      sockets[0].say("frame", {});
      pass(1000);
    }
    return sockets[0].all("ping").length;
  };
  assert.equal(pingsAfter(5), 0);
  void link.command({ case: "grab", value: {} });
  assert.equal(pingsAfter(5), 5);
  void link.command({ case: "release", value: {} });
  assert.equal(pingsAfter(5), 5);
  pass(10_000);
  assert.equal(sockets.length, 2);
});

test("a superseded link does not try again, even on waking", (context) => {
  const { sockets, pass, join } = setUp(context);
  const link = join();
  sockets[0].say("goodbye", { cause: Goodbye_Cause.SUPERSEDED });
  globalThis.document.dispatchEvent(new Event("visibilitychange"));
  pass(20_000);
  assert.equal(sockets.length, 1);
  assert.equal(link.status.value.state, "superseded");
});

test("a 1,000 Hz mouse sends at most 60 pointers a second, and the last comes before letting go", (context) => {
  const { sockets, pass, join } = setUp(context);
  const link = join();
  for (let x = 1; x <= 1000; x++) {
    link.point({ x, y: 0 }, 0);
    pass(1);
  }
  void link.command({ case: "release", value: {} });
  assert.ok(sockets[0].all("pointer").length <= 60);
  assert.equal(sockets[0].sent.at(-1).case, "command");
  assert.equal(sockets[0].all("pointer").at(-1).at.x, 1000);
});

test("a hand that holds something sends its whole path, timed and in order, and one that points does not", (context) => {
  const { sockets, pass, join } = setUp(context);
  const link = join();
  const move = (from, to) => {
    for (let ms = from; ms <= to; ms++) {
      link.point({ x: ms, y: 0 }, 0, 0, ms);
      pass(1);
    }
  };
  move(1, 100);
  void link.command({ case: "grab", value: {} });
  assert.ok(sockets[0].all("pointer").every(({ ms, trail }) => ms === undefined && trail.length === 0));
  sockets[0].sent = [];
  move(101, 1100);
  void link.command({ case: "release", value: {} });
  const places = sockets[0].all("pointer").flatMap((pointer) => [...pointer.trail, pointer]);
  assert.ok(places.every(({ at, ms }) => at.x === ms));
  assert.ok(places.slice(1).every(({ ms }, index) => ms > places[index].ms && ms <= places[index].ms + 4));
  assert.deepEqual([places[0].ms, places.at(-1).ms], [101, 1100]);
  assert.ok(places.length < 330);
});

test("a page that is too busy to send keeps a bounded trail, from its start", (context) => {
  const { sockets, pass, join } = setUp(context);
  const link = join();
  void link.command({ case: "grab", value: {} });
  for (let ms = 0; ms <= 5000; ms += 5) link.point({ x: ms, y: 0 }, 0, 0, ms);
  pass(20);
  const { trail, ms } = sockets[0].all("pointer").at(-1);
  assert.deepEqual([trail[0].ms, ms], [5, 5000]);
  assert.ok(trail.length <= 64);
});
