<?php

// Locks a session with phpredis, or stores some. test_libraries.py describes the arguments and the output.

declare(strict_types=1);

[, $port, $case] = $argv;
$prefix = $case === 'session-prefix' ? '?prefix=session:' : '';
ini_set('session.save_handler', 'redis');
ini_set('session.save_path', "tcp://127.0.0.1:$port$prefix");
ini_set('redis.session.locking_enabled', '1');
ini_set('redis.session.lock_retries', '-1');
ini_set('redis.session.lock_wait_time', '50000');

if ($case === 'data') {
    // The second is empty, as an anonymous visitor's is.
    foreach (['ada' => ['user' => 'ada'], 'visitor' => []] as $id => $contents) {
        session_id($id);
        session_start();
        $_SESSION = $contents;
        session_write_close();
    }
    exit;
}

// Not with echo, after which no session can start.
fwrite(STDOUT, "trying\n");
session_id('ada');
session_start() or exit(1);
fwrite(STDOUT, "held\n");
stream_get_contents(STDIN);
