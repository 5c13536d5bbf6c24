export const TIME_TRIAL = {
  world: {
    trial: {
      /** The clock. It starts when the runner first moves, and stops at the last gate. */
      ticks: 'int',
      gatesPassed: 'int',
    },
  },
  /** `value` is the clock. */
  events: { GatePassed: 28 },
} as const;
