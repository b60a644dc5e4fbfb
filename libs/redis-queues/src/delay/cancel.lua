#!lua flags=allow-oom
-- KEYS: the queue's prefix    ARGV: task

cancelTask(delayKeys(KEYS[1]), ARGV[1])
