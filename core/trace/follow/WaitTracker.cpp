#include "lockscope/trace/follow/WaitTracker.h"

#include "lockscope/locks/Keys.h"

namespace lockscope::trace {

namespace {

/// A spin lock backs off to 128 ms. A token names one attempt, so its tries may be further apart.
constexpr Duration quickRetry = 200ms;
constexpr Duration quickRetryOfToken = 2s;
constexpr Duration defaultWatchdog = 30s;
/// Redisson's timers tick ten times a second, and a busy process is later still.
constexpr Duration timerSlack = 500ms;
constexpr Duration stallAllowance = 2s;
/// A waiter tries again within this of subscribing, or of being woken.
constexpr Duration reactionTime = 20ms;
/// An UNSUBSCRIBE follows the end of the last wait within this.
constexpr Duration unsubscribeLag = 100ms;

/// `a` and `{a}` share a channel.
Word withoutBraces(Word name)
{
    return name.starts_with('{') && name.ends_with('}') ? name.substr(1, name.size() - 2) : name;
}

Duration quickRetryOf(const Wait& wait)
{
    return wait.thread->isThread ? quickRetry : quickRetryOfToken;
}

void attach(Wait& wait, std::shared_ptr<Subscription> subscription)
{
    subscription->client = wait.thread->client;
    subscription->waits.insert(&wait);
    wait.subscription = std::move(subscription);
}

void expectRetry(Wait& wait, Duration now)
{
    const auto& holds = wait.lock->holds;
    wait.dueFrom = wait.dueTo = std::nullopt;
    if (holds.empty() || !holds.back()->lease)
        return;
    // Among readers, the one that came last has most likely the longest lease.
    wait.dueFrom = holds.back()->expiresAt() - 20ms;
    wait.dueTo = holds.back()->expiresAt() + timerSlack;
    if (holds.size() > 1 || holds.back()->mode == inspect::Mode::Read) {
        wait.dueFrom = wait.lock->renewedAt
                         ? std::min(*wait.dueFrom, *wait.lock->renewedAt + *holds.back()->lease - 20ms)
                         : wait.dueFrom;
        wait.dueTo = std::max(*wait.dueTo, now + *holds.back()->lease);
    }
}

/// Its process has died or is paused, and the server shows neither.
bool missesRenewals(const ThreadRecord& thread, Duration now)
{
    return std::ranges::any_of(thread.holds, [&](const Hold* hold) {
        return hold->isRenewed && hold->lease && now > hold->leasedAt + *hold->lease / 3 + stallAllowance;
    });
}

/// While another thread keeps the subscription up, nothing shows when this one leaves.
bool isVouchedFor(const Wait& wait, Duration now)
{
    const auto& subscription = wait.subscription;
    const bool isAlone =
        subscription && subscription->waits.size() == 1 && subscription->sharedUntil < now - unsubscribeLag;
    return (wait.isQueued || isAlone) && !wait.isOverdueAt(now) && !missesRenewals(*wait.thread, now);
}

} // namespace

bool Wait::isEstablishedAt(Duration now) const
{
    return isPolling() ? now - lastTry <= 2 * quickRetryOf(*this) : isConfirmed() && !isOverdueAt(now);
}

bool Wait::isOverdueAt(Duration now) const
{
    if (isQueued)
        return false;
    // With no lease to go by, a subscriber may sleep for any time.
    return (dueTo || !subscription) && now > dueTo.value_or(lastTry + defaultWatchdog) + stallAllowance;
}

WaitTracker::WaitTracker(Callbacks callbacks)
    : m_callbacks(std::move(callbacks))
{
}

void WaitTracker::refuse(ThreadRecord& thread, LockRecord& lock, const Operation& operation)
{
    const auto now = operation.at;
    const bool mayBeOlder =
        !thread.hasActed && thread.isThread && now <= std::max(defaultWatchdog, operation.lease.value_or(0s));
    if (!thread.wait || !continues(*thread.wait, lock, operation)) {
        giveUp(thread, now);
        begin(thread, lock, operation, mayBeOlder);
    }
    auto& wait = *thread.wait;
    wait.isQueued = wait.isQueued || operation.isQueued;
    wait.isOlder = wait.isOlder || (operation.wasQueued && wait.mayBeOlder);
    expectRetry(wait, now);
    if (wait.tries == 1 && wait.mayBeOlder && lock.renewedAt && now - *lock.renewedAt <= 50ms)
        confirmAsOlder(wait);
    else if (wait.isEstablishedAt(now))
        m_callbacks.established(wait);
}

void WaitTracker::begin(ThreadRecord& thread, LockRecord& lock, const Operation& operation, bool mayBeOlder)
{
    thread.wait = std::make_shared<Wait>(Wait{.thread = &thread,
                                              .lock = &lock,
                                              .mode = operation.mode,
                                              .placeInLock = lock.waits.size(),
                                              .since = operation.at,
                                              .lastTry = operation.at,
                                              .provenUntil = operation.at,
                                              .mayBeOlder = mayBeOlder});
    lock.waits.push_back(thread.wait.get());
}

/// Whether this try belongs to the wait. If so, it is counted.
bool WaitTracker::continues(Wait& wait, const LockRecord& lock, const Operation& operation)
{
    const auto now = operation.at;
    const bool isGroup = lock.type == inspect::LockType::Group;
    // Another value of a group may be what lets it in, or keeps it out now.
    const bool isSameLock =
        isGroup && operation.kind == Operation::Kind::Granted ? wait.lock->name == lock.name : wait.lock == &lock;
    if (!isSameLock || wait.mode != operation.mode || wait.isOverdueAt(now))
        return false;
    const bool isQuick = now - wait.lastTry <= quickRetryOf(wait);
    const bool isDue =
        wait.dueFrom && now >= *wait.dueFrom && now <= *wait.dueTo + (wait.tries > 1 ? stallAllowance : 0s);
    if (wait.subscription) {
        // A release leaves a permit behind that wakes a later wait once more.
        const bool isWoken = wait.lock->freedAt >= wait.lastTry - 1s || operation.kind == Operation::Kind::Granted;
        if (!isWoken && !isDue && wait.dueFrom && !wait.isQueued && !isGroup && !operation.isOwnLibrary)
            return false;
    } else if (!wait.isQueued && !continuesUnconfirmed(wait, now, isQuick, isDue)) {
        return false;
    }
    ++wait.tries;
    wait.quickTries = isQuick ? wait.quickTries + 1 : 0;
    wait.mayBeOlder = false;
    wait.lastTry = wait.provenUntil = now;
    return true;
}

bool WaitTracker::continuesUnconfirmed(Wait& wait, Duration now, bool isQuick, bool isDue)
{
    if (wait.tries == 1 && wait.thread->isThread)
        claimSubscription(wait, now);
    const auto& lock = *wait.lock;
    const bool isPrompted = wait.tries == 1 && !wait.mayBeOlder
                              ? now - wait.lastTry <= reactionTime
                              : lock.freedAt >= now - reactionTime || now - wait.lastTry <= reactionTime;
    wait.unpromptedTries += isQuick && !isPrompted ? 1 : 0;
    if (wait.subscription || isQuick)
        return true;
    const bool isWoken = (wait.tries > 1 || wait.mayBeOlder) && lock.freedAt >= now - quickRetry;
    // On a lock that is released all the time, any try comes right after a release.
    const bool isWokenByTheOnlyRelease =
        isWoken && lock.freedBefore <= wait.lastTry && lock.freedAt >= now - reactionTime && wait.quickTries < 2;
    wait.wasWoken = wait.wasWoken || isWoken;
    if (wait.thread->isThread && (isWokenByTheOnlyRelease || (isDue && !isWoken))) {
        wait.isOlder = wait.mayBeOlder && wait.tries == 1;
        confirm(wait);
    }
    return isWoken || isDue;
}

/// A waiter is refused, subscribes unless its client has already, and tries again at once.
void WaitTracker::claimSubscription(Wait& wait, Duration now)
{
    const auto channel = m_channels.find(withoutBraces(wait.lock->name));
    if (channel == m_channels.end())
        return;
    auto* client = wait.thread->client;
    std::shared_ptr<Subscription> found;
    int candidates = 0;
    for (const auto& subscription : channel->second) {
        const bool isNew = subscription->madeAt >= wait.since && now - subscription->madeAt <= stallAllowance;
        if (subscription->client == client && (isNew || now - wait.since <= quickRetry))
            return attach(wait, subscription);
        if (subscription->client == nullptr && isNew && hostOf(subscription->connection) == client->host) {
            found = found ? found : subscription;
            ++candidates;
        }
    }
    if (!found)
        return;
    constexpr size_t mostSubscribers = 100'000;
    const auto isRival = [&](const Wait* other) {
        const auto* rival = other->thread->client;
        return rival != client && rival->host == client->host && !other->isConfirmed() && other->since <= found->madeAt;
    };
    if (candidates == 1 && m_subscribers.size() < mostSubscribers && std::ranges::none_of(wait.lock->waits, isRival))
        m_subscribers.emplace(found->connection, client);
    attach(wait, found);
}

/// It must have a subscription, even if that was not seen to be made.
void WaitTracker::confirm(Wait& wait)
{
    auto& subscriptions = m_channels[std::string(withoutBraces(wait.lock->name))];
    const auto own = std::ranges::find(subscriptions, wait.thread->client, &Subscription::client);
    attach(wait, own != subscriptions.end() ? *own : subscriptions.emplace_back(std::make_shared<Subscription>()));
}

void WaitTracker::confirmAsOlder(Wait& wait)
{
    wait.isOlder = wait.mayBeOlder && wait.tries == 1;
    wait.mayBeOlder = false;
    confirm(wait);
    m_callbacks.established(wait);
}

std::optional<Duration> WaitTracker::grant(ThreadRecord& thread, LockRecord& lock, const Operation& operation)
{
    if (const auto channel = m_channels.find(withoutBraces(lock.name)); channel != m_channels.end()) {
        for (const auto& subscription : channel->second) {
            // The wait that the thread seemed to have left has gone on without it, as that of lockAsync() does.
            if (const auto left = subscription->left.lock(); left && left->thread == &thread)
                subscription->left.reset();
        }
    }
    if (!thread.wait)
        return std::nullopt;
    if (!continues(*thread.wait, lock, operation)) {
        giveUp(thread, operation.at);
        return std::nullopt;
    }
    if (thread.wait->isLoop()) {
        --thread.wait->tries;
        end(thread, operation.at, false);
        return std::nullopt;
    }
    const auto since = thread.wait->isOlder ? 0s : thread.wait->since;
    end(thread, operation.at, true);
    return since;
}

void WaitTracker::giveUp(ThreadRecord& thread, Duration now) const
{
    if (!thread.wait)
        return;
    auto& wait = *thread.wait;
    if (!wait.isConfirmed() || wait.isOverdueAt(now))
        return drop(thread);
    if (wait.isQueued) {
        vouchFor(wait, now);
    } else if (isVouchedFor(wait, now)) {
        wait.subscription->left = thread.wait;
        wait.subscription->leftAt = now;
    }
    end(thread, now, false);
}

void WaitTracker::dropIfOverdue(ThreadRecord& thread, Duration now) const
{
    if (thread.wait && thread.wait->isOverdueAt(now))
        dropSilent(thread);
}

void WaitTracker::dropSilent(ThreadRecord& thread) const
{
    auto& wait = *thread.wait;
    const auto& subscription = wait.subscription;
    wait.hasVanished =
        wait.isQueued || (subscription && !subscription->connection.empty() && subscription->waits.size() == 1);
    if (wait.hasVanished)
        vouchFor(wait, std::max(thread.client->lastSeenAt, wait.provenUntil));
    drop(thread);
}

void WaitTracker::noteQueued(ThreadRecord& thread, LockRecord& lock, Duration now)
{
    begin(thread, lock, {.at = now}, false);
    thread.wait->isQueued = thread.wait->isOlder = true;
    m_callbacks.established(*thread.wait);
}

void WaitTracker::drop(ThreadRecord& thread) const
{
    end(thread, thread.wait->provenUntil, false);
}

void WaitTracker::end(ThreadRecord& thread, Duration at, bool isGranted) const
{
    m_callbacks.ended(thread, at);
    const auto wait = std::exchange(thread.wait, nullptr);
    wait->isOver = true;
    takeOut(wait->lock->waits, wait->placeInLock, &Wait::placeInLock);
    if (wait->subscription) {
        wait->subscription->waits.erase(wait.get());
        wait->subscription->sharedUntil = wait->subscription->waits.empty() ? std::nullopt : std::optional(at);
    }
    if (!isGranted && !wait->hasVanished)
        m_callbacks.givenUp(*wait, at);
}

void WaitTracker::vouchFor(Wait& wait, Duration now)
{
    if (isVouchedFor(wait, now))
        wait.provenUntil = now;
}

ClientRecord* WaitTracker::subscriberOn(std::string_view connection) const
{
    const auto known = m_subscribers.find(connection);
    return known != m_subscribers.end() ? known->second : nullptr;
}

void WaitTracker::subscribe(const Operation& operation)
{
    auto& subscriptions = m_channels[std::string(withoutBraces(operation.lock))];
    auto known = std::ranges::find(subscriptions, operation.connection, &Subscription::connection);
    if (known == subscriptions.end())
        known = subscriptions.insert(
            known, std::make_shared<Subscription>(Subscription{.connection = std::string(operation.connection),
                                                               .client = subscriberOn(operation.connection)}));
    (*known)->madeAt = operation.at;
}

void WaitTracker::unsubscribe(const Operation& operation)
{
    const auto channel = m_channels.find(withoutBraces(operation.lock));
    if (channel == m_channels.end())
        return;
    auto& subscriptions = channel->second;
    const bool isKnown = std::ranges::count(subscriptions, operation.connection, &Subscription::connection) > 0;
    const auto* client = subscriberOn(operation.connection);
    const auto isEnded = [&](const std::shared_ptr<Subscription>& one) {
        if (isKnown || !one->connection.empty())
            return one->connection == operation.connection;
        const auto host = hostOf(operation.connection);
        // Whoever has just got the lock is about to unsubscribe.
        const auto isWinner = [&](const auto& hold) {
            return hold->since >= operation.at - unsubscribeLag && hold->thread->client->host == host
                && hold->thread->client != one->client;
        };
        if (client == nullptr && !one->waits.empty()
            && std::ranges::any_of((*one->waits.begin())->lock->holds, isWinner))
            return false;
        return client != nullptr ? one->client == client : one->client->host == host;
    };
    Subscriptions ended;
    std::ranges::copy_if(subscriptions, std::back_inserter(ended), isEnded);
    std::erase_if(subscriptions, isEnded);
    if (subscriptions.empty())
        m_channels.erase(channel);

    for (const auto& subscription : ended) {
        // Where it could be any of several clients', none of them is known to wait any longer.
        while (!subscription->waits.empty()) {
            auto& thread = *(*subscription->waits.begin())->thread;
            ended.size() == 1 ? giveUp(thread, operation.at) : drop(thread);
        }
        if (const auto left = subscription->left.lock();
            left && operation.at - subscription->leftAt <= unsubscribeLagAtWorst)
            left->provenUntil = subscription->leftAt;
    }
}

/// A waiter sleeps for the lease that the last renewal gave, which is three of the watchdog's periods. So it comes
/// back just before a renewal, however long ago it began.
void WaitTracker::noteRenewal(LockRecord& lock, Duration lease, Duration now)
{
    const auto previous = std::exchange(lock.renewedAt, now);
    for (auto* each : lock.waits) {
        auto& wait = *each;
        if (previous > wait.lastTry || wait.isQueued)
            continue;
        if (!wait.dueFrom) {
            // It saw the lease of a renewal before the trace. A busy holder leaves more than a period between two.
            wait.dueFrom = now + lease - lease / 3 - std::min(stallAllowance, lease / 6);
            wait.dueTo = now + lease - lease / 3 + timerSlack;
        }
        if (wait.mayBeOlder && wait.lastTry <= lease && now - wait.lastTry <= std::min(timerSlack, lease / 10))
            confirmAsOlder(wait);
    }
}

void WaitTracker::noteListeners(const std::vector<Wait*>& waits, qint64 listeners, Duration askedAt)
{
    std::set<const ClientRecord*> clients;
    std::vector<Wait*> settled;
    for (auto* wait : waits) {
        if (wait->isConfirmed() || wait->isPlausible())
            clients.insert(wait->thread->client);
        if (wait->since < askedAt - timerSlack && !wait->isPolling())
            settled.push_back(wait);
    }
    for (auto* wait : settled) {
        const auto isOfItsClient = [&](const Wait* other) {
            return other->thread->client == wait->thread->client && (other->isConfirmed() || other->isPlausible());
        };
        // Until a whole lease has passed, a listener may be a waiter who has not shown yet.
        const bool mayBeItsListener = wait->isPlausible() && (wait->tries > 1 || askedAt >= defaultWatchdog);
        if (listeners == 0) {
            dropSilent(*wait->thread);
        } else if (!wait->isConfirmed() && mayBeItsListener && listeners >= std::ssize(clients)
                   && std::ranges::count_if(waits, isOfItsClient) == 1) {
            confirmAsOlder(*wait);
        }
    }
}

void WaitTracker::forgetOldSubscriptions(Duration now)
{
    // A connection that drops takes its subscriptions along without a word.
    for (auto channel = m_channels.begin(); channel != m_channels.end();) {
        std::erase_if(channel->second, [&](const auto& one) {
            return one->waits.empty() && now - std::max(one->madeAt, one->leftAt) > defaultWatchdog;
        });
        channel = channel->second.empty() ? m_channels.erase(channel) : std::next(channel);
    }
}

QByteArray WaitTracker::channelOf(const Wait& wait)
{
    const auto name = bytesOf(wait.lock->name);
    if (wait.isQueued)
        return keys::fairChannelPrefix(name) + bytesOf(wait.thread->owner);
    return wait.mode == inspect::Mode::Exclusive ? keys::channel(name) : keys::readWriteChannel(name);
}

} // namespace lockscope::trace
