// Warns a player whose browser may lose their seat.

import { toast } from "../page/feedback.js";
import { msg } from "../page/i18n.js";
import { isStored } from "../page/saved.js";

const DAY_SECONDS = 86_400;
// Safari erases a site's storage after seven days without a visit. So does every browser built on its engine.
const FORGETS_AFTER_A_WEEK = navigator.vendor.startsWith("Apple");

export function warnIfSeatIsAtRisk({ code, turn_seconds: seconds }) {
  const mayLastWeeks = !seconds || seconds >= DAY_SECONDS;
  if (!isStored(code)) {
    toast(msg("This browser cannot save your seat. Note your seat key, under More."));
  } else if (FORGETS_AFTER_A_WEEK && mayLastWeeks) {
    toast(
      msg(
        "This browser may forget your seat after seven days away. Note your seat key, under More, or ask the host to let you back in.",
      ),
    );
  }
}
