export { Discord } from './discord/discord.ts';
export * from './discord/webhook.ts';
export { GroupFull } from './members/change-members.ts';
export * from './members/member-fault.ts';
export * from './members/members.ts';
export { paceOf, renewable } from './members/pace.ts';
export { Pacer } from './members/pacer.ts';
export * from './periods.ts';
export { Poster } from './posts/poster.ts';
export { noteDelivery } from './posts/records.ts';
export { Wording } from './posts/wording.ts';
export * from './run-groups.ts';
export * from './save-group.ts';
export {
  deleteGroup,
  findGroup,
  groupTopic,
  listGroups,
  type StoredGroup,
} from './stored-groups.ts';
