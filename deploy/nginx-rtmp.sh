#!/bin/sh
# Fills in the template beside this file and runs nginx on it.
set -eu

case "${HOOK_SECRET:-}" in
  '' | *[!A-Za-z0-9._~-]*)
    echo 'The rtmp profile needs HOOK_SECRET, of letters, digits and . _ ~ - only.' >&2
    exit 78
    ;;
esac

export RTMP_MODULE="${RTMP_MODULE:-/usr/lib/nginx/modules/ngx_rtmp_module.so}"
export RTMP_LISTEN="${RTMP_LISTEN:-1935}" RTMP_PLAY_FROM="${RTMP_PLAY_FROM:-127.0.0.1}"
export RELAY_PORT="${RELAY_PORT:-8935}" RUN_FOLDER="${RUN_FOLDER:-$(mktemp -d)}"
export API_ADDRESS="${API_ADDRESS:-api:3000}" API_UPSTREAM="${API_UPSTREAM:-}"

# Perl is in every Debian image. The result holds the secret.
config="$RUN_FOLDER/nginx.conf"
(umask 077 && perl -pe 's/\$\{(\w+)\}/$ENV{$1}/g' "$(dirname "$0")/nginx-rtmp.conf.template" >"$config")
exec "${NGINX:-/usr/sbin/nginx}" -e stderr -c "$config" -g 'daemon off;'
