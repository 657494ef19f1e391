import { HAN_AND_KANA } from "./scripts.ts";

/** How a mark changes the number of open quotations. One that may only be an apostrophe or an inch mark `mayClose`. */
type Role = "opens" | "closes" | "mayClose" | "either" | "none";

const ANY_MARK = /["'`«»‘-„「-』]/;
const DOUBLE = /["“”„«»「-』]/g;
const SINGLE = /['‘’‚`]/g;
const LETTER_OR_DIGIT = /[\p{L}\p{M}\p{N}]/u;
const HAN_OR_KANA = new RegExp(`[${HAN_AND_KANA}]`, "u");
const BEFORE_AN_OPENING = /^$|[\s([{:=/—–"“'‘-]/;
/** '90s, rock 'n' roll, and the 's of text that was once tokenized. */
const ELISION = /^(\d\ds?|s|n|d|m|re|ve|ll|em|til|tis|twas|cause)(?![\p{L}\p{N}])/iu;

/** Whether a sentence closes a quotation that it did not open, or leaves one open. */
export function hasUnbalancedQuotes(sentence: string): boolean {
  if (!ANY_MARK.test(sentence)) return false;
  const text = sentence.replace(/``|''/g, (pair) => (pair === "``" ? "“" : '"'));
  // Chinese and Japanese have no spaces to tell by, and their marks are true to their shapes.
  const goesByShape = HAN_OR_KANA.test(text);
  const rolesOf = (marks: RegExp, roleOf: typeof roleOfMark) => {
    const roles: Role[] = [];
    for (let match = marks.exec(text); match; match = marks.exec(text)) {
      const [before, mark, after] = [text[match.index - 1] ?? "", match[0], text.slice(match.index + 1)];
      roles.push(goesByShape && !/[a-z]/i.test(before) ? roleOfShape(mark) : roleOf(before, mark, after));
    }
    return roles;
  };
  return !canBalance(rolesOf(DOUBLE, roleOfDouble)) || !canBalance(rolesOf(SINGLE, roleOfSingle));
}

function roleOfDouble(before: string, mark: string, after: string): Role {
  const role = roleOfMark(before, mark, after);
  return role === "closes" && /\d/.test(before) ? "mayClose" : role;
}

function roleOfSingle(before: string, mark: string, after: string): Role {
  if (LETTER_OR_DIGIT.test(before)) return LETTER_OR_DIGIT.test(after.charAt(0)) ? "none" : "mayClose";
  return ELISION.test(after) ? "none" : roleOfMark(before, mark, after);
}

/** Its neighbours tell more than its shape: texts mix straight and curly marks, and German closes with “. */
function roleOfMark(before: string, mark: string, after: string): Role {
  const canOpen = BEFORE_AN_OPENING.test(before) && /^(?![.,;:!?](\s|$))\S/.test(after);
  const canClose = /\S/.test(before) && !LETTER_OR_DIGIT.test(after.charAt(0));
  if (canOpen !== canClose) return canOpen ? "opens" : "closes";
  return roleOfShape(mark);
}

function roleOfShape(mark: string): Role {
  if ("“„«‘‚「『".includes(mark)) return "opens";
  return "”»’」』".includes(mark) ? "closes" : "either";
}

/** Bit n of `depths` says that n quotations may be open. */
const STEPS: Record<Role, (depths: bigint) => bigint> = {
  opens: (depths) => depths << 1n,
  closes: (depths) => depths >> 1n,
  mayClose: (depths) => depths | (depths >> 1n),
  either: (depths) => (depths << 1n) | (depths >> 1n),
  none: (depths) => depths,
};

/** Whether any reading of the doubtful marks is balanced. */
function canBalance(roles: Role[]): boolean {
  return (roles.reduce((depths, role) => STEPS[role](depths), 1n) & 1n) === 1n;
}
