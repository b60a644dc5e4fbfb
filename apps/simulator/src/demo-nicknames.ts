/** Players of the demo world, whatever its seed, who finish a game every five minutes. */
export const DEMO_NICKNAMES = ['Hazelnut', '달빛산책', 'さくらもち', 'NightOwl', '20471'] as const;
