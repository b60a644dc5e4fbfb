import { useMutation, type UseMutationResult, useQueryClient } from '@tanstack/react-query';
import { request, type RequestError, type RequestOptions } from '../api/request.ts';
import { storedValue } from '../storage/stored-value.ts';

/** Gone when the tab closes. */
export const adminToken = storedValue('admin-token', '', 'sessionStorage');

export const STATUS_KEY = ['admin', 'status'];

export interface AdminCall extends RequestOptions {
  /** Under /api/admin. */
  path: string;
}

export function callAdmin<Reply>({ path, ...options }: AdminCall): Promise<Reply> {
  return request<Reply>(`/api/admin${path}`, { ...options, adminToken: adminToken.get() });
}

/** A call whose effect shows in the status as soon as it is done. */
export function useAdminCall<Reply = void>(): UseMutationResult<Reply, RequestError, AdminCall> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: callAdmin<Reply>,
    onSuccess: () => void client.invalidateQueries({ queryKey: STATUS_KEY }),
  });
}
