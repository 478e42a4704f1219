#include "simulation/server/Interpreter.h"

#include <QCryptographicHash>

#include <lua.hpp>

namespace lockscope::simulation {

namespace {

/// Errors are raised in Lua, since a longjmp through C++ would skip destructors.
constexpr const char* prelude = R"lua(
local dispatch, plain_pcall = ..., pcall
redis = { pcall = dispatch }
function redis.call(...)
    local reply = dispatch(...)
    if type(reply) == 'table' and reply.err then
        error(reply)
    end
    return reply
end
function redis.error_reply(text) return { err = text } end
function redis.status_reply(text) return { ok = text } end

local function with_error_as_text(succeeded, first, ...)
    if not succeeded and type(first) == 'table' and first.err then
        return false, first.err
    end
    return succeeded, first, ...
end
function pcall(...) return with_error_as_text(plain_pcall(...)) end

KEYS, ARGV, os, io, print = {}, {}, nil, nil, nil
setmetatable(_G, {
    __index = function(_, name) error("Script attempted to access nonexistent global variable '" .. name .. "'", 2) end,
    __newindex = function() error('Attempt to modify a readonly table', 2) end,
})
)lua";

std::string textAt(lua_State* lua, int index)
{
    size_t size = 0;
    const char* text = lua_tolstring(lua, index, &size);
    return text ? std::string(text, size) : std::string();
}

void pushValue(lua_State* lua, const Value& value)
{
    switch (value.type) {
    case Value::Type::Nil:
        return lua_pushboolean(lua, 0);
    case Value::Type::Integer:
        return lua_pushnumber(lua, static_cast<double>(value.number));
    case Value::Type::Bulk:
        return lua_pushlstring(lua, value.text.data(), value.text.size());
    case Value::Type::Status:
    case Value::Type::Error:
        lua_createtable(lua, 0, 1);
        lua_pushlstring(lua, value.text.data(), value.text.size());
        return lua_setfield(lua, -2, value.isError() ? "err" : "ok");
    case Value::Type::Array:
        lua_createtable(lua, static_cast<int>(value.elements.size()), 0);
        for (int index = 0; const auto& element : value.elements) {
            pushValue(lua, element);
            lua_rawseti(lua, -2, ++index);
        }
    }
}

std::optional<std::string> textField(lua_State* lua, const char* name)
{
    lua_getfield(lua, -1, name);
    auto text = lua_type(lua, -1) == LUA_TSTRING ? std::optional(textAt(lua, -1)) : std::nullopt;
    lua_pop(lua, 1);
    return text;
}

Value topValue(lua_State* lua)
{
    switch (lua_type(lua, -1)) {
    case LUA_TSTRING:
        return Value::bulk(textAt(lua, -1));
    case LUA_TNUMBER:
        return Value::integer(lua_tonumber(lua, -1));
    case LUA_TBOOLEAN:
        return lua_toboolean(lua, -1) != 0 ? Value::integer(1) : Value();
    case LUA_TTABLE:
        break;
    default:
        return {};
    }
    if (auto error = textField(lua, "err"))
        return Value::error(std::move(*error));
    if (auto status = textField(lua, "ok"))
        return Value::status(std::move(*status));
    auto list = Value::array({});
    for (int index = 1;; ++index) {
        lua_rawgeti(lua, -1, index);
        const bool isEnd = lua_isnil(lua, -1);
        if (!isEnd)
            list.elements.push_back(topValue(lua));
        lua_pop(lua, 1);
        if (isEnd)
            return list;
    }
}

void setGlobalList(lua_State* lua, const char* name, std::span<const std::string> words)
{
    lua_createtable(lua, static_cast<int>(words.size()), 0);
    for (int index = 0; const auto& word : words) {
        lua_pushlstring(lua, word.data(), word.size());
        lua_rawseti(lua, -2, ++index);
    }
    lua_setglobal(lua, name);
}

/// A lock script starts with its helpers. Its own comment is the first that lists KEYS.
std::string titleOf(const std::string& source)
{
    const auto gap = source.rfind("\n\n", source.find("\n-- KEYS"));
    const auto start = std::min(source.find_first_not_of("\n- ", gap == std::string::npos ? 0 : gap), source.size());
    return source.substr(start, std::min<size_t>(source.find_first_of(".,:\n", start) - start, 40));
}

} // namespace

Interpreter& Interpreter::shared()
{
    static Interpreter interpreter;
    return interpreter;
}

Interpreter::Interpreter()
    : m_lua(luaL_newstate(), lua_close)
{
    auto* lua = m_lua.get();
    luaL_openlibs(lua);
    luaL_loadstring(lua, prelude);
    lua_pushcfunction(lua, pcall);
    lua_call(lua, 1, 0);
}

const Interpreter::Script& Interpreter::compile(const std::string& source)
{
    const auto [entry, isNew] = m_bySource.try_emplace(source);
    auto& script = entry->second;
    if (isNew) {
        luaL_loadbuffer(m_lua.get(), source.data(), source.size(), "@user_script");
        script = {QCryptographicHash::hash(source, QCryptographicHash::Sha1).toHex().toStdString(), titleOf(source),
                  luaL_ref(m_lua.get(), LUA_REGISTRYINDEX)};
        m_byHash.emplace(script.hash, &script);
    }
    return script;
}

const Interpreter::Script* Interpreter::find(const std::string& hash) const
{
    const auto found = m_byHash.find(hash);
    return found == m_byHash.end() ? nullptr : found->second;
}

Value Interpreter::run(const Script& script, std::span<const std::string> keys, std::span<const std::string> arguments,
                       Dispatcher dispatcher)
{
    auto* lua = m_lua.get();
    m_dispatcher = std::move(dispatcher);
    setGlobalList(lua, "KEYS", keys);
    setGlobalList(lua, "ARGV", arguments);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script.function);
    const bool hasFailed = lua_isstring(lua, -1) != 0 || lua_pcall(lua, 0, 1, 0) != 0;
    auto reply = topValue(lua);
    lua_settop(lua, 0);
    if (hasFailed)
        return Value::error((reply.isError() ? reply.text : "ERR " + reply.text) + " script: " + script.hash);
    return reply;
}

int Interpreter::pcall(lua_State* lua)
{
    Words words;
    const int count = lua_gettop(lua);
    words.reserve(static_cast<size_t>(count));
    for (int index = 1; index <= count && lua_isstring(lua, index) != 0; ++index) {
        const bool isNumber = lua_type(lua, index) == LUA_TNUMBER;
        words.push_back(isNumber ? spellNumber(lua_tonumber(lua, index)) : textAt(lua, index));
    }
    if (count == 0 || std::ssize(words) < count)
        pushValue(lua, Value::error("ERR Lua redis lib command arguments must be strings or integers"));
    else
        pushValue(lua, shared().m_dispatcher(std::move(words)));
    return 1;
}

} // namespace lockscope::simulation
