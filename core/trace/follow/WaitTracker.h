#pragma once

#include "lockscope/trace/follow/Registry.h"

namespace lockscope::trace {

/// After this long, an UNSUBSCRIBE is not that of a wait which has ended.
inline constexpr Duration unsubscribeLagAtWorst = 500ms;

/// A client's subscription to a lock's channel. Redisson keeps it exactly as long as one of its threads waits.
struct Subscription {
    /// Empty if it was made before the trace, or on a node that is not traced.
    std::string connection;
    /// Null until a waiter's second try has shown whose it is.
    ClientRecord* client = nullptr;
    Duration madeAt{};
    std::set<Wait*> waits;
    std::optional<Duration> sharedUntil;
    /// Its last wait, if that thread has gone on, and when. Unless an UNSUBSCRIBE follows, it was never blocked.
    std::weak_ptr<Wait> left;
    Duration leftAt{};
};

/// From a thread's first refusal on. A refused tryLock() starts the same way, so it counts only with more evidence.
struct Wait {
    /// Both are valid until it ends.
    ThreadRecord* thread;
    LockRecord* lock;
    inspect::Mode mode = inspect::Mode::Exclusive;
    size_t placeInLock = 0;

    Duration since{};
    Duration lastTry{};
    /// The latest moment at which the thread is known to have been waiting.
    Duration provenUntil{};
    int tries = 1;
    /// How many in a row came soon after the one before.
    int quickTries = 0;
    /// Those that came when no waiter would have tried: neither at once after the first, nor after a release.
    int unpromptedTries = 0;
    /// A waiter tries again when the lease that it saw runs out.
    std::optional<Duration> dueFrom;
    std::optional<Duration> dueTo;
    std::shared_ptr<Subscription> subscription;
    bool isQueued = false;
    /// Its first refusal may be a retry of a wait that began before the trace; or that has been shown.
    bool mayBeOlder = false;
    bool isOlder = false;
    /// It has tried again right after a release.
    bool wasWoken = false;
    /// Its process went away in the middle of it.
    bool hasVanished = false;
    bool isOver = false;

    [[nodiscard]] bool isConfirmed() const { return subscription || isQueued; }
    /// As a spin lock does, and most string locks.
    [[nodiscard]] bool isPolling() const { return !isConfirmed() && quickTries >= 2; }
    [[nodiscard]] bool isEstablishedAt(Duration now) const;
    /// Not shown to be more than refusals, but as a waiter would begin.
    [[nodiscard]] bool isPlausible() const { return mayBeOlder || wasWoken || (tries == 2 && quickTries == 1); }
    /// Calls of tryLock() one after another. That blocks as a wait does, but each is a refusal of its own.
    [[nodiscard]] bool isLoop() const
    {
        return !isConfirmed() && lock->pattern->isAnnounced == true && unpromptedTries > 0;
    }
    /// Whether it has failed to try again when a waiter would have.
    [[nodiscard]] bool isOverdueAt(Duration now) const;
};

/// Tells who waits from refusals, retries and subscriptions. docs/tracing.md has the rules in words.
class WaitTracker {
public:
    struct Callbacks {
        /// Called again with each further refusal.
        std::function<void(Wait&)> established;
        /// It was given up at that moment, or no later.
        std::function<void(const Wait&, Duration)> givenUp;
        /// For whatever reason.
        std::function<void(ThreadRecord&, Duration)> ended;
    };

    explicit WaitTracker(Callbacks callbacks);

    void refuse(ThreadRecord& thread, LockRecord& lock, const Operation& operation);
    /// Yields when the wait that led to the grant began, if there was one.
    std::optional<Duration> grant(ThreadRecord& thread, LockRecord& lock, const Operation& operation);
    /// The thread has done something else, so it no longer waits.
    void giveUp(ThreadRecord& thread, Duration now) const;
    /// It is not known when the thread left.
    void drop(ThreadRecord& thread) const;
    void dropIfOverdue(ThreadRecord& thread, Duration now) const;
    void subscribe(const Operation& operation);
    void unsubscribe(const Operation& operation);
    void noteRenewal(LockRecord& lock, Duration lease, Duration now);
    /// What the server said at `askedAt`: how many clients listen on the channel of these waits.
    void noteListeners(const std::vector<Wait*>& waits, qint64 listeners, Duration askedAt);
    /// The server says that the thread listens for its turn at a fair lock.
    void noteQueued(ThreadRecord& thread, LockRecord& lock, Duration now);
    /// Brings what is proven of a wait up to now.
    static void vouchFor(Wait& wait, Duration now);
    void forgetOldSubscriptions(Duration now);

    [[nodiscard]] static QByteArray channelOf(const Wait& wait);

private:
    using Subscriptions = std::vector<std::shared_ptr<Subscription>>;

    void begin(ThreadRecord& thread, LockRecord& lock, const Operation& operation, bool mayBeOlder);
    [[nodiscard]] bool continues(Wait& wait, const LockRecord& lock, const Operation& operation);
    [[nodiscard]] bool continuesUnconfirmed(Wait& wait, Duration now, bool isQuick, bool isDue);
    void claimSubscription(Wait& wait, Duration now);
    void confirm(Wait& wait);
    void confirmAsOlder(Wait& wait);
    /// For one that has not left in the usual way.
    void dropSilent(ThreadRecord& thread) const;
    void end(ThreadRecord& thread, Duration at, bool isGranted) const;
    [[nodiscard]] ClientRecord* subscriberOn(std::string_view connection) const;

    Callbacks m_callbacks;
    /// By what the channel is named after.
    std::map<std::string, Subscriptions, std::less<>> m_channels;
    /// Whose each connection is that has subscribed, where that was beyond doubt.
    std::map<std::string, ClientRecord*, std::less<>> m_subscribers;
};

} // namespace lockscope::trace
