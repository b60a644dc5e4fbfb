import type { QueryAnswer } from '@restat/contracts/drawing';
import type { QueryClient } from '@tanstack/react-query';
import { createQueryClient } from '../api/queries.ts';
import { RequestError } from '../api/request.ts';

/** A client whose queries have these answers already. `readAt` says how fresh they count as. */
export function clientWith(answers: QueryAnswer[], readAt = Date.now()): QueryClient {
  const client = createQueryClient();
  for (const { queryKey, data, problem } of answers) {
    if (!problem) {
      client.setQueryData(queryKey, data, { updatedAt: readAt });
      continue;
    }
    const error = new RequestError(problem.code, problem);
    client
      .getQueryCache()
      .build(client, { queryKey })
      .setState({ status: 'error', error, errorUpdateCount: 1, errorUpdatedAt: readAt });
  }
  return client;
}
