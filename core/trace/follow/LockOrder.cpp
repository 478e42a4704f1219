#include "lockscope/trace/follow/LockOrder.h"

#include "lockscope/base/text/Escaping.h"

#include <span>

namespace lockscope::trace {

namespace {

constexpr size_t mostOrders = 50'000;
/// Of a thread that holds more, only this many count.
constexpr size_t mostHeld = 8;

} // namespace

bool LockOrder::Order::conflictsWith(const Order& reverse) const
{
    return !(holdsShared && reverse.wantsShared) && !(wantsShared && reverse.holdsShared)
        && std::ranges::find_first_of(gates, reverse.gates) == gates.end();
}

void LockOrder::note(const ThreadRecord& thread, const LockRecord& wanted, inspect::Mode mode)
{
    const auto held = std::span(thread.holds).last(std::min(thread.holds.size(), mostHeld));
    const auto noteIn = [&](auto& orders, auto pair, const Hold& first) {
        if (pair.first == pair.second || (orders.size() >= mostOrders && !orders.contains(pair)))
            return;
        const auto [known, isNew] = orders.try_emplace(pair);
        auto& order = known->second;
        order.holdsShared = order.holdsShared && first.mode == inspect::Mode::Read;
        order.wantsShared = order.wantsShared && mode == inspect::Mode::Read;
        std::vector<analysis::LockId> gates;
        for (const auto* hold : held) {
            const auto id = hold->lock->id;
            if (hold != &first && id && hold->mode != inspect::Mode::Read
                && (isNew || std::ranges::count(order.gates, *id) > 0))
                gates.push_back(*id);
        }
        order.gates = std::move(gates);
        if (isNew)
            order.owner = textOf(thread.owner);
    };
    for (const auto* hold : held) {
        if (hold->lock->id && wanted.id)
            noteIn(m_ofLocks, std::pair<const LockRecord*, const LockRecord*>(hold->lock, &wanted), *hold);
        noteIn(m_ofPatterns, std::pair<const PatternRecord*, const PatternRecord*>(hold->lock->pattern, wanted.pattern),
               *hold);
    }
}

std::vector<analysis::OrderConflict> LockOrder::conflicts(const std::vector<analysis::Deadlock>& deadlocks) const
{
    std::vector<analysis::OrderConflict> found;
    const auto reverseOf = [](const auto& orders, const auto& pair, const Order& order) -> const Order* {
        const auto reverse = orders.find({pair.second, pair.first});
        return reverse != orders.end() && order.conflictsWith(reverse->second) ? &reverse->second : nullptr;
    };
    std::set<std::pair<QString, QString>> deadlocked;
    for (const auto& deadlock : deadlocks) {
        if (deadlock.names.size() == 2)
            deadlocked.insert({{deadlock.names[0], deadlock.names[1]}, {deadlock.names[1], deadlock.names[0]}});
    }
    std::set<std::pair<const PatternRecord*, const PatternRecord*>> shown;
    for (const auto& [pair, order] : m_ofLocks) {
        const auto* reverse = reverseOf(m_ofLocks, pair, order);
        if (reverse == nullptr)
            continue;
        shown.emplace(pair.first->pattern, pair.second->pattern);
        const std::pair names(textOf(pair.first->name), textOf(pair.second->name));
        if (pair.first->key < pair.second->key && !deadlocked.contains(names))
            found.push_back({names.first, names.second, order.owner, reverse->owner});
    }
    for (const auto& [pair, order] : m_ofPatterns) {
        const auto* reverse = reverseOf(m_ofPatterns, pair, order);
        if (reverse != nullptr && pair.first->pattern < pair.second->pattern && !shown.contains(pair))
            found.push_back(
                {escaped(pair.first->pattern), escaped(pair.second->pattern), order.owner, reverse->owner, true});
    }
    std::ranges::sort(found, {}, [](const auto& one) { return std::tie(one.isOfPatterns, one.first, one.second); });
    found.resize(std::min<size_t>(found.size(), analysis::bounds::orderConflicts));
    return found;
}

} // namespace lockscope::trace
