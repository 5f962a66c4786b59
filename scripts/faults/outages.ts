import assert from 'node:assert/strict';
import { checkVerify } from './checks.ts';
import type { Fault } from './fault.ts';
import { until } from './until.ts';

function restartOfPostgres(how: 'stop' | 'crash'): Fault {
  return {
    name: how === 'stop' ? 'PostgreSQL restarts' : 'PostgreSQL crashes',
    async inject({ rig, traffic }) {
      await rig.postgres[how]();
      await traffic.isRefused();
      await rig.postgres.start();
    },
  };
}

function restartOfNats(how: 'stop' | 'crash'): Fault {
  return {
    name: how === 'stop' ? 'NATS restarts' : 'NATS is killed',
    async inject({ rig, traffic, dice }) {
      const nats = dice.pick(rig.nats);
      await nats[how]();
      await rig.untilDegraded();
      await traffic.flows();
      await nats.start();
    },
  };
}

export const restarts: Fault[] = (['stop', 'crash'] as const).flatMap((how) => [
  restartOfPostgres(how),
  restartOfNats(how),
]);

export const lostLeader: Fault = {
  name: "the cluster loses the log's leader",
  async inject({ rig, traffic, dice }) {
    const cluster = () =>
      rig
        .withNats(async ({ manager, names }) => (await manager.streams.info(names.log.stream)).cluster)
        .catch(() => {});
    let leader: string | undefined;
    await until('the log has a leader and two current replicas', async () => {
      const found = await cluster();
      leader = found?.leader;
      return leader && found?.replicas?.filter(({ current }) => current).length === 2;
    });
    const node = rig.nats.find(({ folder }) => folder.endsWith(`/${leader}`));
    assert(node, `No node is named ${leader}.`);
    await node.crash();
    await traffic.flows();
    await until('the log has another leader', async () => ![undefined, '', leader].includes((await cluster())?.leader));
    // Two nodes must be enough for a full recovery, and for reading the whole log.
    await rig.whenReady(() => checkVerify(dice.pick(rig.servers).api));
    await traffic.flows();
    await node.start();
  },
};
