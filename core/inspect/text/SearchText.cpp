#include "lockscope/inspect/text/Text.h"

#include "lockscope/base/text/Escaping.h"

namespace lockscope::inspect {

namespace {

QStringList causesOfFailedUnlock()
{
    return {
        Tr::tr("The lease ran out before the work was done: it was a fixed lease, or a pause of the process stopped "
               "its watchdog."),
        Tr::tr("The thread never had the lock: unlock() ran after a tryLock() that failed, ran twice, or ran on "
               "another thread than lock()."),
        Tr::tr("The key was deleted, evicted, or lost in a failover."),
        Tr::tr("The process has restarted since, and has a new client id.")};
}

QStringList causesOfMissingLock()
{
    return {Tr::tr("It has been released or has expired: a free lock has no key."),
            Tr::tr("It is held for milliseconds at a time, which only the live feed shows."),
            Tr::tr("The application puts a prefix before its names, or uses another database or server."),
            Tr::tr("It is a lock of another library, for which there is no rule yet.")};
}

} // namespace

NoMatch explainNoMatch(const Search& search, const Snapshot& snapshot)
{
    constexpr qsizetype longestQuote = 100;
    NoMatch answer;
    if (search.isException()) {
        answer.headline = Tr::tr("Client %1 holds no lock that can be seen, and is in no queue.")
                              .arg(escaped(search.clients().join(", ")));
    } else {
        const auto quote = search.text().simplified();
        answer.headline =
            Tr::tr("No lock, holder or queued waiter matches “%1”.")
                .arg(escaped((quote.size() > longestQuote ? quote.left(longestQuote) + u'…' : quote).toUtf8()));
    }

    const auto& status = snapshot.status;
    if (const auto gap = status.gap())
        answer.causes << gap->message;
    if (status.scan.completedPasses == 0)
        answer.causes << Tr::tr("Not every key has been scanned, so a lock that nobody waits for may be missing.");
    answer.causes += search.isException() ? causesOfFailedUnlock() : causesOfMissingLock();
    if (const auto hint = databaseHint(status.nodes); !hint.isEmpty())
        answer.causes << hint;

    std::ranges::copy_if(snapshot.locks, std::back_inserter(answer.withWaiters),
                         [](const LockPointer& lock) { return lock->state().hasWaiters(); });
    answer.withWaiters = ranked(answer.withWaiters);
    return answer;
}

QString describeException(const Search& search)
{
    if (!search.isException())
        return {};
    return Tr::tr("The exception came from client %1. All of its threads match.")
        .arg(escaped(search.clients().join(", ")));
}

} // namespace lockscope::inspect
