#include "locks/LockTest.h"

#include <QRandomGenerator>

#include <rapidcheck.h>

namespace lockscope::testing {

/// Random acquisitions, releases, cancellations and broken connections, against a table of who holds what.
class TestAgainstAModel : public LockTest {
    Q_OBJECT

    static constexpr int lockCount = 3;

    /// What the callers have been told.
    struct Model {
        /// For each lock, a count by owner and side.
        std::array<std::map<std::pair<qint64, LockKind>, int>, lockCount> holds;
        std::array<qint64, lockCount> lastTokens{};
        QStringList faults;

        void enter(size_t lock, Owner owner, LockKind kind)
        {
            for (const auto& [holder, count] : holds[lock]) {
                if (holder.first != owner.id() && (kind != LockKind::Read || holder.second != LockKind::Read))
                    faults << QString("lock %1 was granted twice").arg(lock);
            }
            ++holds[lock][{owner.id(), kind}];
        }

        void leave(size_t lock, Owner owner, LockKind kind)
        {
            if (--holds[lock][{owner.id(), kind}] == 0)
                holds[lock].erase({owner.id(), kind});
        }
    };

    struct Taken {
        Lockable lockable;
        std::vector<size_t> locks;
        LockKind kind;
    };

    static Taken choose(const LockClient& client, LockKind family, QRandomGenerator& random)
    {
        const auto kind = family == LockKind::Write && random.bounded(2) == 0 ? LockKind::Read : family;
        std::vector<size_t> chosen{0, 1, 2};
        std::shuffle(chosen.begin(), chosen.end(), random);
        chosen.resize(random.bounded(3) == 0 ? 2 : 1);
        std::vector<Lock> members;
        std::ranges::transform(chosen, std::back_inserter(members),
                               [&](size_t lock) { return client.lock(QByteArray::number(lock), kind); });
        if (members.size() == 1)
            return {members.front(), chosen, kind};
        return {MultiLock::of(members).value(), chosen, kind};
    }

    Task<> stopAfter(Duration delay, std::stop_source stop)
    {
        co_await sleepFor(scheduler(), delay, stop.get_token());
        stop.request_stop();
    }

    static Task<> releaseLast(std::vector<Taken>* stack, Owner owner, Model* model)
    {
        const auto taken = stack->back();
        stack->pop_back();
        for (const auto lock : taken.locks)
            model->leave(lock, owner, taken.kind);
        if (codeOf(co_await taken.lockable.unlock(owner)) == ErrorCode::NotOwner)
            model->faults << "a holder was told that it is none";
    }

    Task<> contend(LockClient* client, LockKind family, quint32 seed, Model* model)
    {
        QRandomGenerator random(seed);
        const Owner me;
        std::vector<Taken> stack;
        for (int step = 0; step < 25; ++step) {
            co_await sleepFor(scheduler(), random.bounded(300) * 1us);
            if (!stack.empty() && random.bounded(3) > 0) {
                co_await releaseLast(&stack, me, model);
                continue;
            }
            const auto wanted = choose(*client, family, random);
            std::stop_source stop;
            auto stopping = stopAfter(random.bounded(8000) * 1us, stop);
            const Terms terms{.wait = random.bounded(6) * 1ms, .stop = stop.get_token()};
            const auto attempt = co_await wanted.lockable.acquire(me, terms);
            if (attempt && *attempt) {
                stack.push_back(wanted);
                for (const auto lock : wanted.locks)
                    model->enter(lock, me, wanted.kind);
                const auto token = (*attempt)->token();
                if (token && wanted.locks.size() == 1
                    && std::exchange(model->lastTokens[wanted.locks[0]], *token) >= *token)
                    model->faults << "a token did not rise";
            }
            stop.request_stop();
            co_await stopping;
        }
        while (!stack.empty())
            co_await releaseLast(&stack, me, model);
    }

    Task<> breakLinks(std::vector<LockClient*> clients, quint32 seed, std::stop_token stop)
    {
        QRandomGenerator random(seed);
        while (!stop.stop_requested()) {
            co_await sleepFor(scheduler(), random.bounded(20'000) * 1us, stop);
            auto& link = clients[random.bounded(static_cast<quint32>(clients.size()))]->redis().link();
            link.cut();
            co_await sleepFor(scheduler(), random.bounded(500) * 1us);
            link.restore();
            link.setDelay(random.bounded(2) * 400us);
        }
    }

    /// Yields what went wrong.
    QString play(LockKind family, quint32 seed)
    {
        LockClient first(options());
        LockClient second(options());
        Model model;
        std::stop_source stop;
        auto faultInjector = breakLinks({&first, &second}, seed, stop.get_token());
        std::vector<Task<>> contenders;
        contenders.reserve(6);
        for (quint32 index = 0; index < 6; ++index)
            contenders.push_back(contend(index % 2 == 0 ? &first : &second, family, seed + index + 1, &model));
        for (auto& contender : contenders)
            await(std::move(contender));
        stop.request_stop();
        await(std::move(faultInjector));

        if (first.leaseRange() || second.leaseRange())
            model.faults << "a client still renews a lock";
        const auto onlyTokensAreLeft = [this] {
            return server().call("KEYS", "*").elements.size() == server().call("KEYS", "*token*").elements.size();
        };
        if (!QTest::qWaitFor(onlyTokensAreLeft))
            model.faults << "a key was left: " + QString::fromUtf8(server().call("RANDOMKEY").bytes);
        server().call("FLUSHALL");
        return model.faults.join("; ");
    }

private Q_SLOTS:
    void exclusionHoldsAndNothingIsLeft_data() { forEveryExclusiveKind(); }
    void exclusionHoldsAndNothingIsLeft()
    {
        QFETCH(const LockKind, kind);
        // A case takes a tenth of a second, so each kind plays one in ten of those that RapidCheck draws.
        int drawn = 0;
        QVERIFY(rc::check([&] {
            const auto seed = *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<quint32>()));
            if (drawn++ % 10 == 0)
                RC_ASSERT(play(kind, seed).toStdString() == std::string());
        }));
    }
};

LOCKSCOPE_TEST(TestAgainstAModel)

} // namespace lockscope::testing

#include "TestAgainstAModel.moc"
