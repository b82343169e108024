// What the editor calls a board file's keys, for someone who has never seen the file.

import { Message, msg } from "../page/i18n.js";

export const LABELS = {
  text: msg("Story"),
  rent_multiplier: msg("Times the usual rent"),
  fresh_roll_multiplier: msg("Or times a new roll"),
  steps: msg("Steps"),
  per_house: msg("For each house"),
  per_hotel: msg("For each hotel"),
  amount: msg("Amount"),
  kind: msg("Kind"),
  group: msg("Group"),
  square: msg("Square"),
  effect: msg("What it does"),
  name: msg("Square's name"),
  short: msg("Short name, for the tile"),
  price: msg("Price"),
  house_cost: msg("Cost of a house"),
  percent: msg("Percent of worth"),
  fine: msg("Fine"),
  title: msg("Title"),
  currency: msg("Currency"),
  currency_after: msg("The currency follows the amount"),
  starting_cash: msg("Starting cash"),
  salary: msg("Salary"),
  houses: msg("Houses in the bank"),
  hotels: msg("Hotels in the bank"),
  groups: msg("Groups"),
  chance: msg("Chance"),
  chest: msg("Chest"),
  railroad: msg("Railroad"),
  utility: msg("Utility"),
  rents: msg("Rent"),
  multipliers: msg("Rent"),
  squares: msg("Board"),
};

const KEY_PARAMETERS = ["where", "deck", "kind"];

/** One of the server's messages about a file, with the forms' labels in place of the file's keys. */
export const withLabels = ({ i18n, english }) => new Message(relabelled(i18n), english);

function relabelled(data) {
  if (data?.list) return { ...data, list: data.list.map(relabelled) };
  if (!data?.params) return data;
  const params = Object.entries(data.params).map(([name, value]) => {
    const isKey = KEY_PARAMETERS.includes(name) && Object.hasOwn(LABELS, value);
    return [name, isKey ? LABELS[value] : relabelled(value)];
  });
  return { ...data, params: Object.fromEntries(params) };
}
