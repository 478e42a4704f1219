#include "locks/NativeLockTest.h"

namespace lockscope::testing {

/// GCC 12 destroys the members of a braced aggregate twice when it is a temporary inside `co_await`. A stop token would
/// then free the state that its source still uses.
class TestBracedTerms : public NativeLockTest {
    Q_OBJECT

private Q_SLOTS:
    void aStopTokenSurvivesBracesInsideCoAwait()
    {
        const auto lock = newClient().lock("a");
        std::stop_source source;
        for (int round = 0; round < 10; ++round)
            VERIFY_OK(await(acquireAndGuard(lock, &source)));

        std::ignore = take(newClient().lock("a"), Owner());
        auto waiter = acquireAndGuard(lock, &source);
        WAIT_UNTIL(listeners(keys::channel("a")) == 1);
        QVERIFY(source.request_stop());
        QCOMPARE(codeOf(await(std::move(waiter))), ErrorCode::Cancelled);
    }

private:
    static Task<Result<>> acquireAndGuard(Lock lock, std::stop_source* source)
    {
        const Owner owner;
        const auto attempt = co_await lock.acquire(owner, {.wait = 15s, .stop = source->get_token()});
        if (!attempt)
            co_return fail(attempt.error());
        const auto guard = co_await lock.guard(owner, {.wait = 15s, .lease = 1min, .stop = source->get_token()});
        if (!guard)
            co_return fail(guard.error());
        co_return co_await lock.unlock(owner);
    }
};

LOCKSCOPE_TEST(TestBracedTerms)

} // namespace lockscope::testing

#include "TestBracedTerms.moc"
