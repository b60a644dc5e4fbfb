import * as admin from './admin.ts';
import * as group from './group.ts';
import type { Route } from './route.ts';

/** The routes behind the admin token, which the console uses. */
export const ADMIN_ROUTES = {
  adminStatus: {
    method: 'get',
    path: '/api/admin/status',
    summary: 'Everything that the console shows',
    replies: { 200: admin.adminStatusSchema },
  },
  duties: {
    method: 'get',
    path: '/api/admin/duties',
    summary: "The state of each of the scheduler's duties",
    replies: { 200: admin.dutiesSchema },
  },
  diagnose: {
    method: 'get',
    path: '/api/admin/players/{nickname}',
    summary: 'Why is this player stale?',
    replies: { 200: admin.diagnosisSchema },
  },
  previewErasure: {
    method: 'get',
    path: '/api/admin/erasures/{nickname}',
    summary: 'Who would erasing this nickname erase, and is it barred?',
    replies: { 200: admin.erasurePreviewSchema },
  },
  liftBar: {
    method: 'delete',
    path: '/api/admin/erasures/{nickname}',
    summary: 'Let an erased nickname be stored again',
    replies: { 204: null },
  },
  erase: {
    method: 'delete',
    path: '/api/admin/players/{nickname}',
    summary: 'Erase a player for good, and bar the nickname even if nobody has it',
    replies: { 204: null },
  },
  createChannel: {
    method: 'post',
    path: '/api/admin/channels',
    summary: 'Issue an RTMP channel for a player',
    body: admin.nicknameBodySchema,
    replies: { 201: admin.newChannelSchema },
  },
  revokeChannel: {
    method: 'delete',
    path: '/api/admin/channels/{channel}',
    summary: 'Revoke a channel, its stream key and its overlay',
    replies: { 204: null },
  },
  adminGroups: {
    method: 'get',
    path: '/api/admin/groups',
    summary: "Every group's settings, and how often members are renewed",
    replies: { 200: group.adminGroupsSchema },
  },
  createGroup: {
    method: 'post',
    path: '/api/admin/groups',
    summary: 'Make a group',
    body: group.newGroupSchema,
    maxBodyBytes: group.MAX_GROUP_BODY_BYTES,
    replies: { 201: group.savedGroupSchema },
  },
  changeGroup: {
    method: 'patch',
    path: '/api/admin/groups/{slug}',
    summary: 'Change a group; what is left out stays',
    body: group.groupChangesSchema,
    maxBodyBytes: group.MAX_GROUP_BODY_BYTES,
    replies: { 200: group.savedGroupSchema },
  },
  deleteGroup: {
    method: 'delete',
    path: '/api/admin/groups/{slug}',
    summary: "Delete a group; its members' games stay",
    replies: { 204: null },
  },
  testGroupPost: {
    method: 'post',
    path: '/api/admin/groups/{slug}/test-post',
    summary: "Send a test post to a group's webhook",
    replies: { 204: null },
  },
  pause: {
    method: 'post',
    path: '/api/admin/pause',
    summary: 'Stop workers from taking jobs',
    replies: { 204: null },
  },
  resume: {
    method: 'post',
    path: '/api/admin/resume',
    summary: 'Let workers take jobs again',
    replies: { 204: null },
  },
  clearCache: {
    method: 'post',
    path: '/api/admin/cache/clear',
    summary: 'Clear the cache',
    replies: { 204: null },
  },
  retryDeadLetter: {
    method: 'post',
    path: '/api/admin/dead-letters/retry',
    summary: 'Queue a dead letter again; it goes once its job succeeds',
    body: admin.deadLetterBodySchema,
    replies: { 204: null },
  },
  retryAllDeadLetters: {
    method: 'post',
    path: '/api/admin/dead-letters/retry-all',
    summary: 'Queue every dead letter again',
    replies: { 204: null },
  },
  dismissDeadLetter: {
    method: 'post',
    path: '/api/admin/dead-letters/dismiss',
    summary: 'Remove a dead letter without running its job',
    body: admin.deadLetterBodySchema,
    replies: { 204: null },
  },
  dismissAllDeadLetters: {
    method: 'post',
    path: '/api/admin/dead-letters/dismiss-all',
    summary: 'Remove every dead letter',
    replies: { 204: null },
  },
  retryAllSetAside: {
    method: 'post',
    path: '/api/admin/set-aside/retry-all',
    summary: 'Try again to store every row that was set aside',
    replies: { 200: admin.setAsideRetrySchema },
  },
  retrySetAside: {
    method: 'post',
    path: '/api/admin/set-aside/{id}/retry',
    summary: 'Try again to store a row that was set aside',
    replies: { 204: null },
  },
} as const satisfies Record<string, Route>;
