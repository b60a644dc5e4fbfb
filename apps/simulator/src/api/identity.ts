import type { Account } from '../world/account.ts';
import { BAD_REQUEST, failure, NOT_FOUND, success, USER_NOT_FOUND, type Reply } from './reply.ts';
import type { Service } from './service.ts';
import type { Claim } from './tokens.ts';

export function lookUp({ world, behaviour, tokens }: Service, nickname: string): Reply {
  if (nickname === '') return BAD_REQUEST;
  const account = world.find(nickname, behaviour.caseSensitiveLookup);
  if (!account || behaviour.maintenance) return NOT_FOUND;
  const { recording } = account;
  const untouched = account.tokenGeneration === 0 && !account.formerNames;
  const recorded = untouched
    ? recording?.tokens[recording.lookups++ % recording.tokens.length]
    : undefined;
  return success('user', {
    nickname: account.nickname,
    [behaviour.lookupKey]: recorded ?? tokens.issue(account, behaviour.stableTokens),
  });
}

/** Answers for the token's player, or says why the token no longer names one. */
export function answerFor(
  { world, behaviour }: Service,
  claim: Claim | undefined,
  answer: (account: Account) => Reply,
): Reply {
  const account = claim && world.accounts.get(claim.number);
  if (!account || account.tokenGeneration !== claim.generation) {
    return failure(401, 'Unauthorized', behaviour.unauthorizedAsHttp401 ? 401 : 200);
  }
  if (claim.nickname !== account.nickname.toWellFormed() && !behaviour.tokenSurvivesRename) {
    const { takenNameAnswer } = behaviour;
    if (!world.find(claim.nickname) || takenNameAnswer === 'notFound') return USER_NOT_FOUND;
    return failure(403, 'User Mismatch', takenNameAnswer === 'mismatchHttp403' ? 403 : 200);
  }
  if (account.deleted) return USER_NOT_FOUND;
  account.catchUp?.();
  return answer(account);
}
