import {
  AckPolicy,
  type ConnectionOptions,
  type ConsumerConfig,
  type ConsumerInfo,
  connect,
  DeliverPolicy,
  DiscardPolicy,
  ErrorCode,
  type JetStreamClient,
  type JetStreamManager,
  type JsMsg,
  type MsgHdrs,
  type NatsConnection,
  type NatsError,
  nanos,
  RetentionPolicy,
  type StoredMsg,
  type StreamConfig,
} from 'nats';
import { reportIo } from '../io-channel.ts';
import type { FullSettings } from '../settings.ts';
import { type StreamName, type StreamNames, streamNames } from './names.ts';

/** The longest that one request to a silent NATS holds up a write. Later writes do not wait at all. */
const TIMEOUT_MS = 3000;
const MAX_MESSAGE_BYTES = 1024 * 1024;
const HEADER_ALLOWANCE = 1024;
const SCAN_TRIES = 3;
const PLACEMENT_TRIES = 6;
const CLUSTER_REPLICAS = 3;
const STREAM_NOT_FOUND = 10059;
const MESSAGE_NOT_FOUND = 10037;

type Content = 'headers' | 'bodies';

const STREAM_SETTINGS: Record<keyof StreamNames, Partial<StreamConfig>> = {
  log: { deny_delete: true, discard: DiscardPolicy.New },
  // A key-value bucket in all but name: a real one forbids the deletion that overwrites a value on disk.
  keys: { max_msgs_per_subject: 1 },
  inbox: { retention: RetentionPolicy.Workqueue, max_msgs: 100_000, discard: DiscardPolicy.New },
  rejected: { max_msgs: 1000 },
};

/** A connection to NATS, which reconnects for as long as it is open, and the few things that we ask of JetStream. */
export class JetStream {
  private constructor(
    readonly connection: NatsConnection,
    readonly client: JetStreamClient,
    readonly manager: JetStreamManager,
    readonly names: StreamNames,
    private readonly replicas: number | undefined,
  ) {}

  static async connect({ natsUrl, prefix, replicas }: FullSettings): Promise<JetStream> {
    const names = streamNames(prefix);
    const connection = await connect({
      ...serverOptions(natsUrl),
      name: 'statetrail',
      timeout: TIMEOUT_MS,
      maxReconnectAttempts: -1,
      reconnectTimeWait: 250,
      pingInterval: 10_000,
      noAsyncTraces: true,
    });
    const manager = await connection.jetstreamManager({ timeout: TIMEOUT_MS, checkAPI: false });
    return new JetStream(connection, connection.jetstream({ timeout: TIMEOUT_MS }), manager, names, replicas);
  }

  /** Makes the streams that are missing. One that exists is left as its operator set it. */
  async ensureStreams(): Promise<void> {
    const ensure = async (role: keyof StreamNames) => {
      const { stream, subject } = this.names[role];
      if (await orNull(this.manager.streams.info(stream), STREAM_NOT_FOUND)) return;
      const config = { name: stream, subjects: [`${subject}.>`], ...STREAM_SETTINGS[role] };
      const replicas = this.replicas ?? (this.connection.info?.cluster ? CLUSTER_REPLICAS : 1);
      await this.manager.streams.add({ ...config, num_replicas: replicas });
    };
    await Promise.all((Object.keys(this.names) as (keyof StreamNames)[]).map(ensure));
  }

  get maxBodyBytes(): number {
    return Math.min(this.connection.info?.max_payload ?? MAX_MESSAGE_BYTES, MAX_MESSAGE_BYTES) - HEADER_ALLOWANCE;
  }

  /** Gives the message's sequence in its stream. */
  async publish(subject: string, body: Uint8Array, headers?: MsgHdrs): Promise<number> {
    const { seq } = await this.client.publish(subject, body, headers && { headers });
    reportIo({ target: 'nats', text: subject });
    return seq;
  }

  last({ stream }: StreamName, subject: string): Promise<StoredMsg | null> {
    return orNull(this.manager.streams.getMessage(stream, { last_by_subj: subject }), MESSAGE_NOT_FOUND);
  }

  message({ stream }: StreamName, seq: number): Promise<StoredMsg | null> {
    return orNull(this.manager.streams.getMessage(stream, { seq }), MESSAGE_NOT_FOUND);
  }

  /** Removes a message and overwrites its bytes on disk. */
  async erase(name: StreamName, seq: number): Promise<void> {
    try {
      await this.manager.streams.deleteMessage(name.stream, seq, true);
    } catch (error) {
      if (await this.message(name, seq)) throw error;
    }
  }

  async subjects({ stream, subject }: StreamName): Promise<string[]> {
    const { state } = await this.manager.streams.info(stream, { subjects_filter: `${subject}.>` });
    return Object.keys(state.subjects ?? {});
  }

  /**
   * A consumer that lives in one node's memory. For minutes after a node has died, a cluster may still place it there
   * and never answer. That is no absence of NATS as long as the stream answers, so it is asked for again.
   */
  async addReader({ stream }: StreamName, config: Partial<ConsumerConfig>): Promise<ConsumerInfo> {
    const passing = { ...config, ack_policy: AckPolicy.None, mem_storage: true, num_replicas: 1 };
    for (let tries = 1; ; tries++) {
      try {
        return await this.manager.consumers.add(stream, passing);
      } catch (error) {
        if ((error as NatsError).code !== ErrorCode.Timeout || tries === PLACEMENT_TRIES) throw error;
        await this.manager.streams.info(stream);
      }
    }
  }

  /**
   * The messages that a stream holds now, of one subject or all. It reads up to the last one's sequence, since after
   * damage the server's count of pending messages can be too high or too low.
   */
  async *scan(name: StreamName, subject: string | null, content: Content): AsyncIterable<JsMsg> {
    const filter = subject ?? `${name.subject}.>`;
    const end = (await this.last(name, filter))?.seq;
    for (let next = 1, failures = 0; failures < SCAN_TRIES; failures++) {
      for await (const message of this.#deliveries(name, filter, content, next, end)) {
        if (message === 'over') return;
        yield message;
        [next, failures] = [message.seq + 1, 0];
      }
    }
    throw new Error(`reads of ${name.stream} keep losing messages`);
  }

  /** Ends without `over` if a delivery went astray, as when this process was too busy to take it in time. */
  async *#deliveries(
    name: StreamName,
    filter: string,
    content: Content,
    from: number,
    last: number | undefined,
  ): AsyncIterable<JsMsg | 'over'> {
    const { stream } = name;
    const info = await this.addReader(name, {
      filter_subject: filter,
      ...(from > 1
        ? { deliver_policy: DeliverPolicy.StartSequence, opt_start_seq: from }
        : { deliver_policy: DeliverPolicy.All }),
      headers_only: content === 'headers',
      inactive_threshold: nanos(60_000),
    });
    try {
      if (last === undefined && info.num_pending === 0) yield 'over';
      const end = last ?? (await this.manager.streams.info(stream)).state.last_seq;
      const consumer = this.client.consumers.getPullConsumerFor(info);
      for (let seen = 0; ; ) {
        const before = seen;
        for await (const message of await consumer.fetch({ max_messages: 2000, expires: TIMEOUT_MS })) {
          if (message.info.deliverySequence !== ++seen) return;
          yield message;
          if (message.seq >= end) yield 'over';
        }
        if (seen > before) continue;
        // A damaged last message never comes. A server that has gone makes this request fail.
        if ((await consumer.info()).delivered.consumer_seq === seen) yield 'over';
        return;
      }
    } finally {
      await this.manager.consumers.delete(stream, info.name).catch(() => {});
    }
  }
}

async function orNull<Result>(request: Promise<Result>, absence: number): Promise<Result | null> {
  try {
    return await request;
  } catch (error) {
    if ((error as NatsError).api_error?.err_code === absence) return null;
    throw error;
  }
}

/** The client takes neither a list of URLs in one string nor credentials in a URL, though every NATS tool does. */
function serverOptions(natsUrl: string): ConnectionOptions {
  const urls = natsUrl.split(',').map((url) => new URL(url.includes('://') ? url.trim() : `nats://${url.trim()}`));
  const { username, password, protocol } = urls[0] as URL;
  const [user, pass] = [decodeURIComponent(username), decodeURIComponent(password)];
  return {
    servers: urls.map(({ host }) => host),
    ...(pass ? { user, pass } : user ? { token: user } : {}),
    ...(protocol === 'tls:' && { tls: {} }),
  };
}
