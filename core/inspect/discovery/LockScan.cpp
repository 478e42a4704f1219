#include "lockscope/inspect/discovery/LockScan.h"

#include "lockscope/inspect/discovery/KeyScan.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/model/Glob.h"
#include "lockscope/inspect/reading/LockHash.h"
#include "lockscope/inspect/snapshot/Grouping.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

/// A sample under way takes several kilobytes, and keeps the rounds of the tracker waiting.
constexpr int mostReadsAtOnce = 2000;

/// Makes locks of the pages of one pass.
class PageClassifier {
public:
    PageClassifier(LockReader& reader, const LockScan& scan)
        : m_reader(reader)
        , m_scan(scan)
    {
    }

    [[nodiscard]] const ScanTally& tally() const { return m_tally; }

    [[nodiscard]] ScanTally finalTally() const
    {
        auto tally = m_tally;
        tally.skippedKeys = m_budget.skippedKeys();
        tally.skippedPatterns = m_budget.skippedPatterns();
        return tally;
    }

    Task<Result<>> visit(KeyPage page)
    {
        auto others = examineSparingly(candidatesIn(page).values(), KeySource::OtherKeys);
        page.keys.clear();
        m_tally.knownLocks += page.hashes.removeIf(m_scan.isKnown);
        const auto outcome = co_await examineSparingly(std::move(page.hashes), KeySource::Hashes);
        const auto outcomeOfOthers = co_await others;
        co_return outcome ? outcomeOfOthers : outcome;
    }

private:
    enum class KeySource { Hashes, OtherKeys };

    Task<Result<>> examineSparingly(QByteArrayList names, KeySource source)
    {
        QSet<QByteArray> locks;
        if (m_scan.spared == Eviction::None)
            co_return co_await examine(std::move(names), source, nullptr);
        const auto safe = co_await takeUnevictable(names, source);
        auto outcome = co_await examine(safe, source, nullptr);
        m_budget.offer(names.size());
        while (outcome && !names.isEmpty()) {
            const auto admitted = m_budget.admit(names);
            if (admitted.isEmpty() && !m_budget.hasReadsUnderWay())
                break;
            if (admitted.isEmpty()) {
                co_await m_budgetChanged.wait(m_reader.probe().client().scheduler());
                continue;
            }
            outcome = co_await examine(admitted, source, &locks);
            for (const auto& name : admitted)
                m_budget.noteRead(name, locks.contains(name));
            m_budgetChanged.notify();
        }
        m_budget.skip(names);
        co_return outcome;
    }

    /// PTTL does not count as an access. A name with no key stands for a queue or for permits.
    Task<QByteArrayList> takeUnevictable(QByteArrayList& names, KeySource source)
    {
        QByteArrayList safe;
        if (m_scan.spared == Eviction::AnyKey && source == KeySource::Hashes)
            co_return safe;
        std::vector<redis::FutureReply> asked;
        for (const auto& name : std::as_const(names))
            asked.push_back(m_reader.probe().client().send(redis::Command("PTTL", name)));
        QByteArrayList evictable;
        for (size_t index = 0; const auto& name : std::as_const(names)) {
            auto& pending = asked[index++];
            const auto ttl = co_await std::move(pending);
            const bool isSafe =
                !ttl || ttl->integer == absentKeyTtl || (ttl->integer < 0 && m_scan.spared == Eviction::KeysWithTtl);
            (isSafe ? safe : evictable) << name;
        }
        names = evictable;
        co_return safe;
    }

    Task<Result<>> examine(QByteArrayList names, KeySource source, QSet<QByteArray>* locks)
    {
        HashCandidates candidates{.likelyLocks = names};
        if (source == KeySource::Hashes) {
            auto asked = co_await filterHashes(m_reader.probe(), std::move(names), m_scan.asksIdleTimes);
            if (!asked)
                co_return fail(asked.error());
            candidates = std::move(*asked);
        }
        m_tally.unreadableKeys += candidates.unreadable;
        co_return co_await readLocks(candidates, source, locks);
    }

    Task<Result<>> readLocks(HashCandidates candidates, KeySource source, QSet<QByteArray>* locks)
    {
        std::vector<Task<>> reads;
        Result<> outcome;
        for (const auto& name : std::as_const(candidates.likelyLocks)) {
            while (m_readsUnderWay >= mostReadsAtOnce)
                co_await m_slotFreed.wait(m_reader.probe().client().scheduler());
            if (outcome)
                reads.push_back(readLock(name, source, candidates.idleTimes.value(name), &outcome, locks));
        }
        for (auto& sample : reads)
            co_await sample;
        co_return outcome;
    }

    Task<> readLock(QByteArray name, KeySource source, Duration idleFor, Result<>* outcome, QSet<QByteArray>* locks)
    {
        ++m_readsUnderWay;
        auto asked = source == KeySource::Hashes ? m_reader.lookUpHash(name) : m_reader.lookUp(name);
        auto sample = co_await std::move(asked);
        if (--m_readsUnderWay == mostReadsAtOnce * 3 / 4)
            m_slotFreed.notify();

        if (sample && locks != nullptr)
            *locks << name;
        if (sample && source == KeySource::Hashes)
            sample->idleFor = idleFor;
        if (sample)
            take(std::move(*sample));
        // A user who may not read strings at all can still list Redisson's locks.
        else if (concernsOneKey(sample.error())
                 || (source == KeySource::OtherKeys && sample.error().code == ErrorCode::Denied))
            m_tally.unreadableKeys += sample.error().code == ErrorCode::Denied ? 1 : 0;
        else
            *outcome = fail(sample.error());
    }

    [[nodiscard]] bool isWanted(const QByteArray& name) const
    {
        return matchesGlob(name, m_scan.match) || matchesGlob(withoutJavaFraming(name), m_scan.match);
    }

    /// The locks that the page's other keys may be, or belong to.
    QSet<QByteArray> candidatesIn(const KeyPage& page)
    {
        QSet<QByteArray> names;
        for (const auto& key : page.keys) {
            if (key.startsWith(keys::fencingTokenPrefix))
                ++m_tally.fencingCounters;
            else if (m_reader.rules().isWorthReading(key) && isWanted(key))
                names << key;
            for (const auto& name : keys::namesOfQueueOrPermits(key)) {
                if (isWanted(name))
                    names << name;
            }
        }
        if (!names.isEmpty()) {
            for (const auto& hash : page.hashes)
                names.remove(hash);
        }
        m_tally.knownLocks += names.removeIf(m_scan.isKnown);
        return names;
    }

    void take(LockState sample)
    {
        const bool isAlias = isBracedAlias(sample.name);
        m_tally.newLocks += sample.isHeld() ? 1 : 0;
        if (sample.isHeld() || !sample.queue.isEmpty())
            m_scan.found(std::move(sample));
        else if (sample.queueIsHidden && !isAlias)
            ++m_tally.unreadableKeys;
        else if (!sample.leftovers.isEmpty() && !isAlias)
            ++m_tally.leftoverQueues;
    }

    LockReader& m_reader;
    const LockScan& m_scan;
    ScanTally m_tally;
    int m_readsUnderWay = 0;
    AsyncEvent m_slotFreed;
    AccessBudget m_budget;
    AsyncEvent m_budgetChanged;
};

Task<Result<ScanTally>> runPass(LockReader& reader, LockScan scan, std::stop_token stop)
{
    constexpr auto timeToEstimate = 200ms;
    PageClassifier classifier(reader, scan);
    auto startedAt = now();
    double before = 0;
    KeyScan keys{.match = scan.match};
    keys.serverShare = [&] { return classifier.tally().showsTurnover() ? scan.shareInTurnover : scan.serverShare; };
    keys.visit = [&classifier](KeyPage page) { return classifier.visit(std::move(page)); };
    keys.progressed = [&](double progress) {
        // The pass has started again.
        if (progress < before)
            startedAt = now();
        before = progress;
        const auto spent = now() - startedAt;
        std::optional<Duration> timeLeft;
        if (progress > 0 && spent >= timeToEstimate)
            timeLeft = fromSeconds(toSeconds(spent) * (1 - progress) / progress);
        scan.progressed(progress, timeLeft);
    };
    const auto pass = co_await scanKeys(reader.probe().client(), keys, stop);
    co_return pass.map([&] { return classifier.finalTally(); });
}

} // namespace

std::optional<qint64> ScanTally::estimateIfFarMoreThan(qint64 listed) const
{
    const auto all = knownLocks + newLocks;
    const bool isBehind = showsTurnover() && newLocks > all / 5 && all - listed > std::max<qint64>(all * 15 / 100, 50);
    return isBehind ? std::optional(all) : std::nullopt;
}

Task<Result<ScanTally>> scanForLocks(LockReader& reader, LockScan scan, std::stop_token stop)
{
    return runPass(reader, std::move(scan), std::move(stop));
}

QByteArrayList AccessBudget::admit(QByteArrayList& names)
{
    constexpr qint64 sampleSize = 3;
    const auto limit = std::max<qint64>(m_offered / 100, 1000);
    QByteArrayList admitted;
    names.removeIf([&](const QByteArray& name) {
        const auto pattern = patternOf(name);
        const auto sample = m_samples.value(pattern);
        // The likelier a key is to be a lock, the more of the budget is open to it.
        auto percent = sample.admitted < sampleSize ? 90 : 40;
        if (sample.locks > 0)
            percent = sample.others == 0 ? 100 : 70;
        if (m_spent * 100 >= limit * percent)
            return false;
        ++m_samples[pattern].admitted;
        ++m_spent;
        admitted << name;
        return true;
    });
    m_underWay += admitted.size();
    return admitted;
}

void AccessBudget::noteRead(const QByteArray& name, bool isLock)
{
    auto& sample = m_samples[patternOf(name)];
    ++(isLock ? sample.locks : sample.others);
    --m_underWay;
    m_spent -= isLock ? 1 : 0;
    m_offered -= isLock ? 1 : 0;
}

void AccessBudget::skip(const QByteArrayList& names)
{
    constexpr qsizetype mostPatterns = 1000;
    m_skipped += names.size();
    for (const auto& name : names) {
        if (const auto pattern = patternOf(name);
            m_skippedByPattern.size() < mostPatterns || m_skippedByPattern.contains(pattern))
            ++m_skippedByPattern[pattern];
    }
}

QByteArrayList AccessBudget::skippedPatterns() const
{
    auto patterns = m_skippedByPattern.keys();
    std::ranges::sort(patterns, {},
                      [this](const QByteArray& one) { return std::pair(-m_skippedByPattern.value(one), one); });
    return patterns;
}

} // namespace lockscope::inspect
