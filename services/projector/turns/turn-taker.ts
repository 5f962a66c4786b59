import type { Delivery, Progress } from '../store/advance.ts';

export type TurnResult = Omit<Progress, 'kept'>;

/** Does the projector's work, and keeps the folds between turns. It may be on another thread. */
export interface TurnTaker {
  /** Spares the workspace's next turn from reading these events back. */
  deliver(workspace: string, delivery: Delivery): void;
  /** Takes one workspace a turn further. Its last turn must have ended. `isSaving` asks for a snapshot, due or not. */
  take(workspace: string, isSaving: boolean): Promise<TurnResult>;
  /** The workspaces whose folds have done at least so much work that no snapshot holds. */
  unsaved(work: number): Promise<string[]>;
  close(): Promise<void>;
}
