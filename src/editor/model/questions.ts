import { signal } from "@preact/signals";

export interface Question {
  title: string;
  text: string;
  /** The things to check before answering, such as a path. */
  items: string[];
  note: string;
  /** The label of the button that says yes. */
  action: string;
  isDestructive?: boolean;
}

/** A question to which the answer is yes or no, put in a dialog. */
export class Questions {
  readonly open = signal<(Question & { answer(isYes: boolean): void }) | undefined>(undefined);

  /** A question that is still open is answered with no. */
  confirm(question: Question): Promise<boolean> {
    this.open.value?.answer(false);
    return new Promise((resolve) => {
      const answer = (isYes: boolean): void => {
        this.open.value = undefined;
        resolve(isYes);
      };
      this.open.value = { ...question, answer };
    });
  }
}
