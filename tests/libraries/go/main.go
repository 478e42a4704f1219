// Takes a lock of a Go library. test_libraries.py describes the arguments and the output.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/bsm/redislock"
	"github.com/go-redsync/redsync/v4"
	"github.com/go-redsync/redsync/v4/redis/goredis/v9"
	"github.com/redis/go-redis/v9"
)

func obtain(client *redis.Client, metadata string) error {
	options := redislock.Options{RetryStrategy: redislock.LinearBackoff(100 * time.Millisecond), Metadata: metadata}
	_, err := redislock.Obtain(context.Background(), client, "mylock", time.Minute, &options)
	return err
}

func take(client *redis.Client, library string) error {
	switch library {
	case "redsync":
		locks := redsync.New(goredis.NewPool(client))
		return locks.NewMutex("distlock", redsync.WithExpiry(time.Minute), redsync.WithTries(400)).Lock()
	case "redislock":
		return obtain(client, "")
	case "redislock-metadata":
		return obtain(client, `{"job": "nightly report"}`)
	}
	return fmt.Errorf("there is no case %q", library)
}

func main() {
	fmt.Println("trying")
	if err := take(redis.NewClient(&redis.Options{Addr: "127.0.0.1:" + os.Args[1]}), os.Args[2]); err != nil {
		log.Fatal(err)
	}
	fmt.Println("held")
	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		log.Fatal(err)
	}
}
