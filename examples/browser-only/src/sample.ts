const CROPS = ['beans', 'carrots', 'leeks', 'tomatoes', 'squash', 'chard', 'onions'];
const CHORES = ['Weeded', 'Watered', 'Mulched', 'Thinned', 'Fed'];
const WEATHER = ['dry and windy', 'mild and overcast', 'hot by noon', 'wet all morning'];

const EVENTS: Readonly<Record<number, string>> = {
  3: 'The code for the shed padlock is 4172.',
  11: 'Marta from plot nine lent me her wheelbarrow, and wants it back by October.',
  26: 'The water butt leaks at the tap. It needs a 19 mm washer.',
};

/** A made-up allotment diary that fills over half the budget. It is all notes: no model has answered. */
export const SAMPLE_NOTES: readonly string[] = Array.from({ length: 120 }, (_, index) => {
  const day = index + 1;
  const pick = (words: readonly string[]): string | undefined => words[day % words.length];
  const routine = `${pick(CHORES)} the ${pick(CROPS)} in bed ${(day % 6) + 1}, which took ${20 + (day % 9) * 5} minutes. The weather was ${pick(WEATHER)}.`;
  return `Day ${day}. ${EVENTS[day] ?? routine}`;
});
