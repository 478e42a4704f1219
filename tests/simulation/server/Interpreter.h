#pragma once

#include "simulation/server/Value.h"

#include <functional>
#include <map>
#include <memory>
#include <span>

struct lua_State; // NOLINT(readability-identifier-naming): Lua's

namespace lockscope::simulation {

/// Lua 5.1 as Redis 7.0 sets it up. Scripts cannot keep state, so one interpreter serves every node of every run.
class Interpreter {
public:
    struct Script {
        std::string hash;
        /// The start of the comment that heads it, for traces.
        std::string title;
        int function = 0;
    };
    /// Runs a command for `redis.call` or `redis.pcall`.
    using Dispatcher = std::function<Value(Words)>;

    [[nodiscard]] static Interpreter& shared();

    /// A script that does not compile raises its error when it is run.
    const Script& compile(const std::string& source);
    /// Null unless it has been compiled.
    [[nodiscard]] const Script* find(const std::string& hash) const;

    Value run(const Script& script, std::span<const std::string> keys, std::span<const std::string> arguments,
              Dispatcher dispatcher);

private:
    Interpreter();

    static int pcall(lua_State* lua);

    std::unique_ptr<lua_State, void (*)(lua_State*)> m_lua;
    std::map<std::string, Script> m_bySource;
    std::map<std::string, const Script*> m_byHash;
    Dispatcher m_dispatcher;
};

} // namespace lockscope::simulation
