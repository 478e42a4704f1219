<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>lessons</name>
    <message>
        <source>GET, then DEL</source>
        <translation>先 GET 再 DEL</translation>
    </message>
    <message>
        <source>Is it enough to check before deleting?</source>
        <translation>删除前先检查就够了吗？</translation>
    </message>
    <message>
        <source>The holder now deletes the key only if GET shows its own token. Once more that makes two commands, with a gap between them.</source>
        <translation>现在，只有 GET 返回的是自己的令牌，持有者才删除键。这又成了两条命令，中间留有空隙。</translation>
    </message>
    <message>
        <source>Ada pauses in the gap</source>
        <translation>Ada 在空隙中暂停</translation>
    </message>
    <message>
        <source>{who}’s GET says that the lock is still {who}’s. Then the collector stops the process.</source>
        <translation>{who} 的 GET 表明锁仍是 {who} 的。紧接着，GC 让进程停了下来。</translation>
    </message>
    <message>
        <source>The lease runs out. What {who} checked is no longer true.</source>
        <translation>租约到期了。{who} 刚才检查的结果已不再成立。</translation>
    </message>
    <message>
        <source>{who} wakes and sends the DEL, which deletes the lock that is now {other}’s.</source>
        <translation>{who} 醒来后发出 DEL，删掉的却是现在属于 {other} 的锁。</translation>
    </message>
    <message>
        <source>With the key gone, {who} walks in on {other}.</source>
        <translation>键没了，{who} 闯了进来，而 {other} 还在临界区内。</translation>
    </message>
    <message>
        <source>The check and the delete must be one step on the server.</source>
        <translation>检查和删除必须在服务器上一步完成。</translation>
    </message>
    <message>
        <source>{who} stops in the same gap, but has sent WATCH before the GET.</source>
        <translation>{who} 停在同一个空隙里，但在 GET 之前已发出 WATCH。</translation>
    </message>
    <message>
        <source>The lease runs out, and another can take the lock.</source>
        <translation>租约到期，别人可以加锁了。</translation>
    </message>
    <message>
        <source>The key has changed since the WATCH, so Redis refuses {who}’s transaction.</source>
        <translation>WATCH 之后键发生了变化，因此 Redis 拒绝了 {who} 的事务。</translation>
    </message>
    <message>
        <source>The transaction deletes the key only if nobody has touched it since the check.</source>
        <translation>只有检查之后没人动过这个键，事务才会删除它。</translation>
    </message>
    <message>
        <source>A script has no gap, so {who} can stop only before it.</source>
        <translation>脚本没有空隙，{who} 只可能停在它之前。</translation>
    </message>
    <message>
        <source>{who}’s script finds another’s token, and deletes nothing.</source>
        <translation>{who} 的脚本发现令牌是别人的，什么也没删。</translation>
    </message>
    <message>
        <source>The check and the delete are one step, and one round trip.</source>
        <translation>检查和删除一步完成，也只需一次往返。</translation>
    </message>
    <message>
        <source>Two processes</source>
        <translation>两个进程</translation>
    </message>
    <message>
        <source>Exception</source>
        <translation>抛出异常</translation>
    </message>
    <message>
        <source>Crash</source>
        <translation>崩溃</translation>
    </message>
    <message>
        <source>Crash in lock</source>
        <translation>加锁时崩溃</translation>
    </message>
    <message>
        <source>Slow work</source>
        <translation>业务变慢</translation>
    </message>
    <message>
        <source>Pause in unlock</source>
        <translation>解锁时暂停</translation>
    </message>
    <message>
        <source>Long pause</source>
        <translation>长时间暂停</translation>
    </message>
    <message>
        <source>{who} is the first one inside.</source>
        <translation>{who} 第一个进入临界区。</translation>
    </message>
    <message>
        <source>{who}’s whole process stands still.</source>
        <translation>{who} 的整个进程停住了。</translation>
    </message>
    <message>
        <source>{who}’s process dies, and releases nothing.</source>
        <translation>{who} 的进程崩溃了，没有释放任何锁。</translation>
    </message>
    <message>
        <source>{who}’s work takes much longer than usual.</source>
        <translation>{who} 的业务耗时比平时长得多。</translation>
    </message>
    <message>
        <source>{who}’s work throws an exception.</source>
        <translation>{who} 的业务抛出了异常。</translation>
    </message>
    <message>
        <source>A Redis node dies.</source>
        <translation>一个 Redis 节点宕机了。</translation>
    </message>
    <message>
        <source>The primary dies, and a replica takes over.</source>
        <translation>主节点宕机，从节点接替。</translation>
    </message>
    <message>
        <source>{who}’s lease runs out, and Redis deletes the key.</source>
        <translation>{who} 的租约到期，Redis 删除了键。</translation>
    </message>
    <message>
        <source>The lease that {who} left behind runs out, and the lock is free again.</source>
        <translation>{who} 留下的租约到期，锁又空闲了。</translation>
    </message>
    <message>
        <source>{who} comes in while {other} is still inside.</source>
        <translation>{other} 还在临界区内，{who} 就进来了。</translation>
    </message>
    <message>
        <source>{who} unlocks, and deletes the lock that is now {other}’s.</source>
        <translation>{who} 解锁，删掉的却是现在属于 {other} 的锁。</translation>
    </message>
    <message>
        <source>{who} goes to unlock, finds that the lock has been lost, and deletes nothing.</source>
        <translation>{who} 去解锁时发现锁已丢失，什么也没删。</translation>
    </message>
    <message>
        <source>The stock refuses {who}’s write, because it has seen a token higher than {token}.</source>
        <translation>库存拒绝了 {who} 的写入，因为它见过比 {token} 更大的令牌。</translation>
    </message>
    <message>
        <source>{who} and {other} each hold what the other one is waiting for.</source>
        <translation>{who} 和 {other} 各自持有对方正在等待的锁。</translation>
    </message>
    <message>
        <source>{who} runs the job, although {other} has already run it in this tick.</source>
        <translation>{other} 在这个周期已执行过任务，{who} 却又执行了一次。</translation>
    </message>
    <message>
        <source>Nobody is inside, and nobody can get in.</source>
        <translation>临界区里没有人，却谁也进不去。</translation>
    </message>
    <message>
        <source>One holder deleted the lock of another.</source>
        <translation>一个持有者误删了别人的锁。</translation>
    </message>
    <message>
        <source>Two clients sold the same unit.</source>
        <translation>两个客户端卖出了同一件商品。</translation>
    </message>
    <message>
        <source>Two were inside at once, but the stock refused the stale write.</source>
        <translation>两个客户端同时在临界区内，但库存拒绝了过时的写入。</translation>
    </message>
    <message>
        <source>Two clients were inside at once.</source>
        <translation>两个客户端同时在临界区内。</translation>
    </message>
    <message>
        <source>The clients waited for each other until one of them gave up.</source>
        <translation>客户端互相等待，直到其中一个放弃。</translation>
    </message>
    <message>
        <source>The job ran twice in one tick.</source>
        <translation>任务在一个周期内执行了两次。</translation>
    </message>
    <message>
        <source>Only one client was inside at a time, and all of them got through.</source>
        <translation>同一时刻只有一个客户端在临界区内，而且全都顺利完成。</translation>
    </message>
    <message>
        <source>Explicit lease</source>
        <translation>指定租约</translation>
    </message>
    <message>
        <source>What does lock(1, SECONDS) change?</source>
        <translation>lock(1, SECONDS) 改变了什么？</translation>
    </message>
    <message>
        <source>This is Redisson’s lock again, but the call names a lease. It looks like extra care, and it turns the watchdog off.</source>
        <translation>还是 Redisson 的锁，只是调用时指定了租约。看似更加稳妥，实际上却关掉了看门狗。</translation>
    </message>
    <message>
        <source>Ada is slow</source>
        <translation>Ada 变慢</translation>
    </message>
    <message>
        <source>{who} has the lock for one second, but the payment service is slow today.</source>
        <translation>{who} 的锁只有一秒，偏偏今天支付服务很慢。</translation>
    </message>
    <message>
        <source>No renewal was sent, so the lease runs out while {who} works on.</source>
        <translation>没有发出续期，{who} 还在处理业务，租约就到期了。</translation>
    </message>
    <message>
        <source>{who} takes the free lock and reads the same stock as {other}. Two are inside.</source>
        <translation>{who} 拿到空闲的锁，读到了与 {other} 相同的库存。两人同时在临界区内。</translation>
    </message>
    <message>
        <source>{who}’s unlock() throws, since the lock is no longer {who}’s. The sale has been made by then.</source>
        <translation>锁已不属于 {who}，所以 {who} 的 unlock() 抛出异常。可这时商品已经卖出去了。</translation>
    </message>
    <message>
        <source>Give a lease only if the work can never outlast it. Otherwise call lock() with no arguments.</source>
        <translation>只有业务绝不会超过租约时才指定租约，否则请调用不带参数的 lock()。</translation>
    </message>
    <message>
        <source>The same slow payment holds {who} up.</source>
        <translation>同样缓慢的支付拖住了 {who}。</translation>
    </message>
    <message>
        <source>{who} is still at work, so the watchdog sets the lease back to its full length.</source>
        <translation>{who} 还在处理业务，于是看门狗把租约续回完整时长。</translation>
    </message>
    <message>
        <source>{who} finishes and unlocks. Only now can the next one get in.</source>
        <translation>{who} 完成并解锁。直到这时，下一个才能进入。</translation>
    </message>
    <message>
        <source>The lease was renewed for as long as the work took.</source>
        <translation>业务执行多久，租约就续了多久。</translation>
    </message>
    <message>
        <source>Failover</source>
        <translation>故障转移</translation>
    </message>
    <message>
        <source>Does the lock survive a failover?</source>
        <translation>故障转移之后，锁还在吗？</translation>
    </message>
    <message>
        <source>Redis has a primary and two replicas, and one of those lags. Replication is asynchronous, and any replica may be promoted.</source>
        <translation>Redis 有一主两从，其中一个从节点滞后。复制是异步的，任何一个从节点都可能被提升为主节点。</translation>
    </message>
    <message>
        <source>The primary dies</source>
        <translation>主节点宕机</translation>
    </message>
    <message>
        <source>{who} has the lock. One replica has confirmed it, and the one that lags has not heard of it.</source>
        <translation>{who} 拿到了锁。一个从节点已确认，滞后的那个还毫不知情。</translation>
    </message>
    <message>
        <source>The primary dies, and the replica that lags is promoted. It has no such key.</source>
        <translation>主节点宕机，滞后的从节点被提升为主节点。它上面没有这个键。</translation>
    </message>
    <message>
        <source>The new primary grants the lock to {who}, while {other} is still inside.</source>
        <translation>{other} 还在临界区内，新的主节点却把锁给了 {who}。</translation>
    </message>
    <message>
        <source>A failover can lose a lock. Waiting for a replica makes that rarer, and does not rule it out.</source>
        <translation>故障转移可能丢锁。等待从节点确认能降低概率，却不能杜绝。</translation>
    </message>
    <message>
        <source>{who} has the lock on a majority of five servers, none of which is a copy of another.</source>
        <translation>{who} 在五台服务器中的多数上拿到了锁，它们谁也不是谁的副本。</translation>
    </message>
    <message>
        <source>The first server dies, and nothing takes its place. The others still have the key.</source>
        <translation>第一台服务器宕机，没有谁来接替。其他服务器上的键还在。</translation>
    </message>
    <message>
        <source>Fencing</source>
        <translation>栅栏令牌</translation>
    </message>
    <message>
        <source>Can the stock defend itself?</source>
        <translation>库存能保护自己吗？</translation>
    </message>
    <message>
        <source>Ada pauses</source>
        <translation>Ada 暂停</translation>
    </message>
    <message>
        <source>{who} gets the lock with the token {token}, and shows that to the stock.</source>
        <translation>{who} 拿到锁和令牌 {token}，并向库存出示。</translation>
    </message>
    <message>
        <source>{who} has read the stock when a debugger or the collector stops every thread, the watchdog included.</source>
        <translation>{who} 刚读完库存，调试器或 GC 就停住了所有线程，看门狗也不例外。</translation>
    </message>
    <message>
        <source>The lease has run out. {who} comes in with the token {token}, and the stock remembers it.</source>
        <translation>租约已到期。{who} 带着令牌 {token} 进入，库存记下了它。</translation>
    </message>
    <message>
        <source>{who} wakes and writes with the token {token}. The stock has seen a higher one, and refuses.</source>
        <translation>{who} 醒来，带着令牌 {token} 写入。库存见过更大的令牌，拒绝了写入。</translation>
    </message>
    <message>
        <source>Two were inside at once and nothing was oversold, because the stock itself checks the token.</source>
        <translation>两人同时在临界区内，却没有超卖，因为库存自己会校验令牌。</translation>
    </message>
    <message>
        <source>Local mutex</source>
        <translation>本地锁</translation>
    </message>
    <message>
        <source>Is synchronized enough?</source>
        <translation>synchronized 就够了吗？</translation>
    </message>
    <message>
        <source>The sale is now inside a synchronized block. It works on one machine, and then the shop gets a second process.</source>
        <translation>销售逻辑现在放进了 synchronized 块。单机运行没有问题，后来商店又部署了第二个进程。</translation>
    </message>
    <message>
        <source>A second process</source>
        <translation>第二个进程</translation>
    </message>
    <message>
        <source>{who} takes the mutex of one process.</source>
        <translation>{who} 拿到了所在进程的本地锁。</translation>
    </message>
    <message>
        <source>{who} is in another process, with a mutex of its own, and walks in on {other}.</source>
        <translation>{who} 在另一个进程里，有自己的本地锁，于是闯了进来，而 {other} 还在临界区内。</translation>
    </message>
    <message>
        <source>{who} sells a unit that does not exist.</source>
        <translation>{who} 卖出了一件并不存在的商品。</translation>
    </message>
    <message>
        <source>A mutex is right within one process. It keeps out no thread of another.</source>
        <translation>本地锁只在一个进程内有效，挡不住其他进程的线程。</translation>
    </message>
    <message>
        <source>The lock is now a key in Redis, which all processes share. {who} has created it.</source>
        <translation>现在锁是 Redis 中的一个键，所有进程共用。{who} 创建了它。</translation>
    </message>
    <message>
        <source>{who} finds the key taken by {other}, and waits.</source>
        <translation>{who} 发现键已被 {other} 占用，于是等待。</translation>
    </message>
    <message>
        <source>One lock outside both processes makes them take turns.</source>
        <translation>一把位于两个进程之外的锁，让它们轮流执行。</translation>
    </message>
    <message>
        <source>Ada and Ben are two threads of one process. {who} has the mutex, and the other waits.</source>
        <translation>Ada 和 Ben 是同一进程的两个线程。{who} 持有本地锁，另一个在等待。</translation>
    </message>
    <message>
        <source>Within one process, the mutex is all that it takes.</source>
        <translation>在一个进程内，有本地锁就够了。</translation>
    </message>
    <message>
        <source>Lua release</source>
        <translation>Lua 释放</translation>
    </message>
    <message>
        <source>Does a release script make the lock safe?</source>
        <translation>用脚本释放，锁就安全了吗？</translation>
    </message>
    <message>
        <source>A script compares the token and deletes the key in one step and one round trip. The lease is still a fixed second.</source>
        <translation>脚本比较令牌并删除键，一步完成，只需一次往返。租约仍是固定的一秒。</translation>
    </message>
    <message>
        <source>The second is up, and Redis deletes the key. Nobody tells {who}, who works on.</source>
        <translation>一秒到了，Redis 删除了键。没人通知 {who}，业务还在继续。</translation>
    </message>
    <message>
        <source>{who}’s script finds another’s token, and deletes nothing. The release is safe.</source>
        <translation>{who} 的脚本发现令牌是别人的，什么也没删。释放是安全的。</translation>
    </message>
    <message>
        <source>The release is right, yet the lease ran out mid-work. No fixed lease suits both slow work and a crash.</source>
        <translation>释放没有问题，可业务做到一半租约就到期了。没有哪个固定租约能兼顾慢业务和崩溃。</translation>
    </message>
    <message>
        <source>Lock order</source>
        <translation>加锁顺序</translation>
    </message>
    <message>
        <source>Does the order of a MultiLock matter?</source>
        <translation>联锁的顺序重要吗？</translation>
    </message>
    <message>
        <source>Ada moves money from account 1 to account 2, and Ben the other way. Each locks the paying account first.</source>
        <translation>Ada 从账户 1 向账户 2 转账，Ben 正好相反。两人都先锁付款账户。</translation>
    </message>
    <message>
        <source>Opposite orders</source>
        <translation>顺序相反</translation>
    </message>
    <message>
        <source>Transfers {done}</source>
        <translation>转账 {done}</translation>
    </message>
    <message>
        <source>{who} has the first account, and keeps it while asking for the second.</source>
        <translation>{who} 锁住了第一个账户，一边占着它，一边请求第二个。</translation>
    </message>
    <message>
        <source>{who} and {other} each hold the account that the other one is waiting for.</source>
        <translation>{who} 和 {other} 各自持有对方正在等待的账户。</translation>
    </message>
    <message>
        <source>After a whole round, 1.5 s for each member, {who} gives the account back and starts again.</source>
        <translation>等满一整轮（每把成员锁 1.5 s）之后，{who} 交还账户，重新开始。</translation>
    </message>
    <message>
        <source>Redisson breaks the deadlock only by a timeout, and the next round can meet it again.</source>
        <translation>Redisson 只能靠超时打破死锁，而下一轮还可能再次遇上。</translation>
    </message>
    <message>
        <source>Both now start with account 1, and {who} has it.</source>
        <translation>现在两人都从账户 1 开始，{who} 拿到了它。</translation>
    </message>
    <message>
        <source>{who} waits for {other} with nothing in hand, and so blocks nobody.</source>
        <translation>{who} 空着手等待 {other}，所以不会挡住任何人。</translation>
    </message>
    <message>
        <source>If all take their locks in one order, no cycle can form.</source>
        <translation>只要都按同一顺序加锁，就不会形成循环等待。</translation>
    </message>
    <message>
        <source>One script has given {who} both accounts at once.</source>
        <translation>一个脚本把两个账户同时给了 {who}。</translation>
    </message>
    <message>
        <source>{who}’s script finds an account taken by {other}, and takes neither.</source>
        <translation>{who} 的脚本发现有个账户被 {other} 占用，于是一个也不锁。</translation>
    </message>
    <message>
        <source>Nobody ever holds half. This needs all of the keys on one server, or in one slot.</source>
        <translation>不会有人只持有一半。这要求所有键都在同一台服务器上，或在同一个槽中。</translation>
    </message>
    <message>
        <source>No finally</source>
        <translation>没有 finally</translation>
    </message>
    <message>
        <source>What if the work throws?</source>
        <translation>业务抛出异常怎么办？</translation>
    </message>
    <message>
        <source>SETNX takes the lock, and a DEL on the last line gives it back. But a method does not always reach its last line.</source>
        <translation>用 SETNX 加锁，在最后一行用 DEL 释放。可方法并不总能执行到最后一行。</translation>
    </message>
    <message>
        <source>Ada’s payment throws</source>
        <translation>Ada 支付时抛异常</translation>
    </message>
    <message>
        <source>{who}’s SETNX has created the key, so {who} has the lock.</source>
        <translation>{who} 的 SETNX 创建了键，所以锁归 {who}。</translation>
    </message>
    <message>
        <source>The payment throws. {who} leaves the method, and never reaches the DEL.</source>
        <translation>支付抛出异常。{who} 退出方法，没能执行到 DEL。</translation>
    </message>
    <message>
        <source>{who} finds the key still there, in the name of {other}, and tries again and again.</source>
        <translation>{who} 发现键还在，仍属于 {other}，只能一遍遍重试。</translation>
    </message>
    <message>
        <source>One exception has closed the shop, for Ada too, until someone deletes the key by hand.</source>
        <translation>一个异常就让商店停了业，连 Ada 自己也进不去，直到有人手动删除这个键。</translation>
    </message>
    <message>
        <source>The same exception is thrown at {who}.</source>
        <translation>{who} 遇到了同样的异常。</translation>
    </message>
    <message>
        <source>The finally block deletes the key on the way out.</source>
        <translation>退出时，finally 块删除了键。</translation>
    </message>
    <message>
        <source>One order failed, and the others were served.</source>
        <translation>一笔订单失败，其余的都正常处理。</translation>
    </message>
    <message>
        <source>No lock</source>
        <translation>不加锁</translation>
    </message>
    <message>
        <source>Two shop processes, one stock: what can go wrong?</source>
        <translation>两个商店进程，一份库存：会出什么问题？</translation>
    </message>
    <message>
        <source>Ada and Ben are two processes of one shop. Each reads the stock, charges the card, and writes back one fewer.</source>
        <translation>Ada 和 Ben 是同一家商店的两个进程。各自读取库存、扣款，再把库存减一写回。</translation>
    </message>
    <message>
        <source>Orders come at once</source>
        <translation>订单同时到来</translation>
    </message>
    <message>
        <source>{who} starts an order: read the stock, charge the card, write it back.</source>
        <translation>{who} 开始处理订单：读库存、扣款、写回。</translation>
    </message>
    <message>
        <source>{who} reads the stock before {other} has written it back. Both see the same number.</source>
        <translation>{other} 还没写回，{who} 就读取了库存。两人看到的是同一个数。</translation>
    </message>
    <message>
        <source>{who} also writes {left}. Two units have been sold, and the stock has gone down by one.</source>
        <translation>{who} 也写入了 {left}。卖出了两件，库存却只减了一。</translation>
    </message>
    <message>
        <source>{who} sells a unit that does not exist. The stock’s own count sees nothing wrong.</source>
        <translation>{who} 卖出了一件并不存在的商品。单看库存数字，却看不出任何异常。</translation>
    </message>
    <message>
        <source>Reading and writing are two steps, so something must keep others out in between.</source>
        <translation>读和写是两步，这中间必须有办法把别人挡在外面。</translation>
    </message>
    <message>
        <source>SETNX creates the key only if it is not there. {who} made it, and so has the lock.</source>
        <translation>SETNX 只在键不存在时才创建它。{who} 创建成功，于是拿到了锁。</translation>
    </message>
    <message>
        <source>{who}’s SETNX finds the key taken by {other}. {who} waits, and tries again.</source>
        <translation>{who} 的 SETNX 发现键已被 {other} 占用。{who} 稍等片刻再重试。</translation>
    </message>
    <message>
        <source>Both processes ask the same Redis, so they take turns.</source>
        <translation>两个进程问的是同一个 Redis，所以会轮流执行。</translation>
    </message>
    <message>
        <source>{who} writes {left} before anyone else has read the stock.</source>
        <translation>{who} 写入 {left} 时，还没有别人读过库存。</translation>
    </message>
    <message>
        <source>With one order at a time the code is right, which is why it passes its tests.</source>
        <translation>订单逐个到来时代码是对的，所以它才能通过测试。</translation>
    </message>
    <message>
        <source>Paused holder</source>
        <translation>持有者暂停</translation>
    </message>
    <message>
        <source>What if the watchdog stands still too?</source>
        <translation>如果看门狗也停住了呢？</translation>
    </message>
    <message>
        <source>The watchdog is a thread in the holder’s process. A breakpoint, a long collection or a suspended machine stops both.</source>
        <translation>看门狗是持有者进程中的一个线程。断点、长时间 GC 或机器挂起，会让两者一起停住。</translation>
    </message>
    <message>
        <source>No renewal comes, and the lease runs out. To Redis, a pause looks just like a crash.</source>
        <translation>没有续期，租约到期了。在 Redis 看来，暂停和崩溃毫无区别。</translation>
    </message>
    <message>
        <source>SETNX, no finally</source>
        <translation>SETNX，无 finally</translation>
    </message>
    <message>
        <source>SETNX</source>
        <translation>SETNX</translation>
    </message>
    <message>
        <source>SETNX, EXPIRE</source>
        <translation>SETNX + EXPIRE</translation>
    </message>
    <message>
        <source>Losers call EXPIRE</source>
        <translation>失败方也 EXPIRE</translation>
    </message>
    <message>
        <source>SET NX PX</source>
        <translation>SET NX PX</translation>
    </message>
    <message>
        <source>WATCH, MULTI</source>
        <translation>WATCH + MULTI</translation>
    </message>
    <message>
        <source>Watchdog</source>
        <translation>看门狗</translation>
    </message>
    <message>
        <source>One unlock</source>
        <translation>只解锁一次</translation>
    </message>
    <message>
        <source>An unlock for each</source>
        <translation>加几次解几次</translation>
    </message>
    <message>
        <source>Fencing token</source>
        <translation>栅栏令牌</translation>
    </message>
    <message>
        <source>Lock with replicas</source>
        <translation>主从架构下的锁</translation>
    </message>
    <message>
        <source>RedLock</source>
        <translation>红锁</translation>
    </message>
    <message>
        <source>Payer first</source>
        <translation>先锁付款方</translation>
    </message>
    <message>
        <source>Sorted order</source>
        <translation>排序后加锁</translation>
    </message>
    <message>
        <source>One script</source>
        <translation>一个脚本</translation>
    </message>
    <message>
        <source>tryLock, unlock</source>
        <translation>tryLock + unlock</translation>
    </message>
    <message>
        <source>Keep the lock</source>
        <translation>不解锁</translation>
    </message>
    <message>
        <source>Do five servers make the lock safe?</source>
        <translation>五台服务器能让锁变安全吗？</translation>
    </message>
    <message>
        <source>Two nodes die</source>
        <translation>两个节点宕机</translation>
    </message>
    <message>
        <source>{who} has the lock on a majority of the five nodes.</source>
        <translation>{who} 在五个节点中的多数上拿到了锁。</translation>
    </message>
    <message>
        <source>Two nodes die. Three are left, which is still a majority, and nobody else can gather one.</source>
        <translation>两个节点宕机。剩下的三个仍是多数，别人凑不出多数。</translation>
    </message>
    <message>
        <source>{who} unlocks. From here on, a holder needs all three of the nodes that are left.</source>
        <translation>{who} 解锁。从现在起，持有者需要剩下的三个节点全部同意。</translation>
    </message>
    <message>
        <source>With a pause</source>
        <translation>遇到暂停</translation>
    </message>
    <message>
        <source>{who}’s lease runs out on every node alike.</source>
        <translation>{who} 的租约在每个节点上都到期了。</translation>
    </message>
    <message>
        <source>{who} gathers a majority, while {other} is still inside.</source>
        <translation>{other} 还在临界区内，{who} 却凑齐了多数。</translation>
    </message>
    <message>
        <source>More servers guard against the failure of a server. Against a paused client, only fencing helps.</source>
        <translation>更多的服务器防的是服务器故障。对付暂停的客户端，只有栅栏令牌管用。</translation>
    </message>
    <message>
        <source>Re-entry leak</source>
        <translation>重入泄漏</translation>
    </message>
    <message>
        <source>Two locks and one unlock: who cleans up?</source>
        <translation>加锁两次，解锁一次：谁来善后？</translation>
    </message>
    <message>
        <source>Redisson’s lock is re-entrant: its holder can take it again, and must then unlock it twice. One rare path forgets that.</source>
        <translation>Redisson 的锁是可重入的：持有者可以再次加锁，之后就必须解锁两次。有一条少见的代码路径忘了这一点。</translation>
    </message>
    <message>
        <source>Ada locks twice</source>
        <translation>Ada 加锁两次</translation>
    </message>
    <message>
        <source>{who}’s order is a gift. tryLock() succeeds, since {who} holds the lock, and the hold count is now 2.</source>
        <translation>{who} 的订单是礼品单。{who} 已持有锁，所以 tryLock() 成功，重入次数变成了 2。</translation>
    </message>
    <message>
        <source>The one unlock() brings the count down to 1. {who} is done, and the lock is still held.</source>
        <translation>仅有的一次 unlock() 把重入次数减到 1。{who} 已经结束，锁却仍被持有。</translation>
    </message>
    <message>
        <source>The watchdog sees a lock that is held, and renews it. It will do so for as long as the process lives.</source>
        <translation>看门狗看到锁仍被持有，就为它续期。只要进程活着，就会一直续下去。</translation>
    </message>
    <message>
        <source>The lock looks healthy and will never be free. Find it on the Locks page, and release it.</source>
        <translation>这把锁看起来很正常，却永远不会空闲。请到“锁”页找到它并释放。</translation>
    </message>
    <message>
        <source>{who} takes the lock a second time, as before.</source>
        <translation>和之前一样，{who} 第二次加锁。</translation>
    </message>
    <message>
        <source>Two unlocks bring the count down to 0, and the key is gone.</source>
        <translation>两次解锁把重入次数减到 0，键随之消失。</translation>
    </message>
    <message>
        <source>Every lock() and every tryLock() that succeeds needs an unlock() of its own.</source>
        <translation>每次 lock() 和每次成功的 tryLock()，都要有各自的 unlock()。</translation>
    </message>
    <message>
        <source>Scheduled job</source>
        <translation>定时任务</translation>
    </message>
    <message>
        <source>Does a lock make a job run only once?</source>
        <translation>加了锁，任务就只执行一次吗？</translation>
    </message>
    <message>
        <source>Three nodes fire the same job every second, and whoever gets the lock runs it. Cy’s clock is 300 ms behind.</source>
        <translation>三个节点每秒触发同一个任务，谁拿到锁谁执行。Cy 的时钟慢了 300 ms。</translation>
    </message>
    <message>
        <source>The job is short</source>
        <translation>任务很短</translation>
    </message>
    <message>
        <source>Ticks {ticks} · Runs {done}</source>
        <translation>周期 {ticks} · 执行 {done}</translation>
    </message>
    <message>
        <source>The tick comes, and {who} gets the lock. Whoever asks now skips the job.</source>
        <translation>触发时刻到了，{who} 拿到了锁。此时再来请求的都会跳过任务。</translation>
    </message>
    <message>
        <source>The job is short, so {who} has unlocked long before the tick is over.</source>
        <translation>任务很短，这个周期还远未结束，{who} 就已解锁。</translation>
    </message>
    <message>
        <source>The same tick reaches {who} late. The lock is free, so the job that {other} ran is run again.</source>
        <translation>同一个周期，{who} 触发得晚。锁是空闲的，于是 {other} 执行过的任务又执行了一遍。</translation>
    </message>
    <message>
        <source>The runs never overlapped. A lock means one at a time, not once.</source>
        <translation>各次执行从未重叠。锁保证的是“同时只有一个”，而不是“只有一次”。</translation>
    </message>
    <message>
        <source>{who} takes the lock for 900 ms, and will not unlock it.</source>
        <translation>{who} 加锁 900 ms，并且不会解锁。</translation>
    </message>
    <message>
        <source>The lease has outlasted the late node, and ends before the next tick.</source>
        <translation>租约撑过了晚到的节点，又在下个周期之前到期。</translation>
    </message>
    <message>
        <source>This holds while the clocks differ by less than the lease. To be sure, record each tick that was run.</source>
        <translation>只要时钟偏差小于租约，这就成立。要万无一失，请记录每个已执行的周期。</translation>
    </message>
    <message>
        <source>{who} gets the lock. The job is long, so it is still running when the late node asks.</source>
        <translation>{who} 拿到了锁。任务很长，晚到的节点来请求时它还在执行。</translation>
    </message>
    <message>
        <source>A job that outlasts the skew of the clocks hides the flaw.</source>
        <translation>任务耗时超过时钟偏差，缺陷就被掩盖了。</translation>
    </message>
    <message>
        <source>Whose lock does DEL delete?</source>
        <translation>DEL 删的是谁的锁？</translation>
    </message>
    <message>
        <source>One command now takes the lock and gives it a lease of one second, so no crash can block the shop. A plain DEL releases it.</source>
        <translation>现在一条命令同时完成加锁和设置一秒的租约，崩溃再也堵不住商店。释放时直接 DEL。</translation>
    </message>
    <message>
        <source>{who} finishes and sends DEL. That deletes the lock of {other}, who is still at work.</source>
        <translation>{who} 完成后发出 DEL，删掉的却是 {other} 的锁，而对方还在处理业务。</translation>
    </message>
    <message>
        <source>A slow holder deleted its successor’s lock. A release must check whose lock it is.</source>
        <translation>慢吞吞的持有者误删了后继者的锁。释放之前必须检查锁是谁的。</translation>
    </message>
    <message>
        <source>{who}’s GET finds another’s token, so {who} deletes nothing.</source>
        <translation>{who} 的 GET 发现令牌是别人的，所以 {who} 什么也没删。</translation>
    </message>
    <message>
        <source>The successor kept its lock. But the lease still ran out in the middle of the work.</source>
        <translation>后继者的锁保住了。但业务做到一半，租约还是到期了。</translation>
    </message>
    <message>
        <source>Does an EXPIRE after the SETNX cure that?</source>
        <translation>SETNX 之后补一个 EXPIRE 能解决吗？</translation>
    </message>
    <message>
        <source>The winner of SETNX now gives the key one second to live. That makes two commands, with a gap between them.</source>
        <translation>现在 SETNX 成功的一方会给键设置一秒的过期时间。这就成了两条命令，中间留有空隙。</translation>
    </message>
    <message>
        <source>Ada crashes in the gap</source>
        <translation>Ada 在空隙中崩溃</translation>
    </message>
    <message>
        <source>{who}’s SETNX has created the key, and the process dies before it can send the EXPIRE.</source>
        <translation>{who} 的 SETNX 创建了键，还没来得及发出 EXPIRE，进程就崩溃了。</translation>
    </message>
    <message>
        <source>{who} finds a key with no expiry, in the name of {other}, who is dead.</source>
        <translation>{who} 看到一个永不过期的键，它属于已经崩溃的 {other}。</translation>
    </message>
    <message>
        <source>The gap is short, and a crash in it still blocks everyone for ever.</source>
        <translation>空隙虽短，一旦在其中崩溃，仍会永远挡住所有人。</translation>
    </message>
    <message>
        <source>{who} dies in the gap again. This time the losers call EXPIRE too, to repair such a key.</source>
        <translation>{who} 又在空隙中崩溃了。这一次，加锁失败的一方也会调用 EXPIRE，想修复这样的键。</translation>
    </message>
    <message>
        <source>{who} has lost the SETNX, and gives the dead lock of {other} another full second.</source>
        <translation>{who} 的 SETNX 失败了，却给 {other} 遗留的锁又续了整整一秒。</translation>
    </message>
    <message>
        <source>Every try renews the dead lock. It cannot expire for as long as anyone wants it.</source>
        <translation>每次尝试都在给遗留的锁续期。只要还有人想要它，它就不会过期。</translation>
    </message>
    <message>
        <source>{who} dies right after the SET, which has set the expiry in the same command.</source>
        <translation>{who} 在 SET 之后立即崩溃，但过期时间已由同一条命令设好。</translation>
    </message>
    <message>
        <source>The lease runs out, and Redis deletes the key that {who} left behind.</source>
        <translation>租约到期，Redis 删除了 {who} 留下的键。</translation>
    </message>
    <message>
        <source>SET with NX and PX leaves no gap to crash in.</source>
        <translation>带 NX 和 PX 的 SET 没给崩溃留下空隙。</translation>
    </message>
    <message>
        <source>What if the holder dies?</source>
        <translation>持有者崩溃了怎么办？</translation>
    </message>
    <message>
        <source>SETNX takes the lock, and a finally block gives it back whatever is thrown. The key has no expiry.</source>
        <translation>用 SETNX 加锁，无论抛出什么异常，都由 finally 块释放。键没有过期时间。</translation>
    </message>
    <message>
        <source>Ada crashes</source>
        <translation>Ada 崩溃</translation>
    </message>
    <message>
        <source>{who}’s process is killed. No finally block runs, so the key stays.</source>
        <translation>{who} 的进程被杀死。finally 块不会执行，键就留了下来。</translation>
    </message>
    <message>
        <source>{who} finds the key taken by {other}, who is dead. Redis has no way to know that.</source>
        <translation>{who} 发现键被已经崩溃的 {other} 占着，而 Redis 对此无从得知。</translation>
    </message>
    <message>
        <source>The key has no expiry, so everyone waits for ever. A lock needs a lease.</source>
        <translation>键永不过期，所有人只能永远等下去。锁需要租约。</translation>
    </message>
    <message>
        <source>{who} is killed at the same point, but this time the key has an expiry.</source>
        <translation>{who} 在同一处被杀死，但这次键有过期时间。</translation>
    </message>
    <message>
        <source>{who} gets the lock, and the shop is open again.</source>
        <translation>{who} 拿到了锁，商店恢复营业。</translation>
    </message>
    <message>
        <source>The crash cost one second. It would have cost more, had it come before the EXPIRE.</source>
        <translation>这次崩溃只耽误了一秒。要是发生在 EXPIRE 之前，代价就不止于此了。</translation>
    </message>
    <message>
        <source>The release is safe now. Is the stock?</source>
        <translation>释放安全了，库存安全吗？</translation>
    </message>
    <message>
        <source>WATCH, GET, MULTI, DEL, EXEC: the key is deleted only if it is the holder’s own, and nobody has touched it since the check.</source>
        <translation>WATCH、GET、MULTI、DEL、EXEC：只有键是持有者自己的，并且检查之后没人动过，才会被删除。</translation>
    </message>
    <message>
        <source>{who} watches the key, finds another’s token, and deletes nothing. The release is safe.</source>
        <translation>{who} WATCH 了键，发现令牌是别人的，什么也没删。释放是安全的。</translation>
    </message>
    <message>
        <source>Nobody deleted another’s lock, but the lease ran out in the middle of the work.</source>
        <translation>没有人误删别人的锁，但业务做到一半，租约就到期了。</translation>
    </message>
    <message>
        <source>Can one lease suit both slow work and a crash?</source>
        <translation>一个租约能兼顾慢业务和崩溃吗？</translation>
    </message>
    <message>
        <source>Redisson takes a short lease, and a background thread renews it every third of that time, for as long as the holder has not unlocked.</source>
        <translation>Redisson 使用较短的租约，只要持有者还没解锁，后台线程就每过三分之一租约续期一次。</translation>
    </message>
    <message>
        <source>Ada is slow, Ben crashes</source>
        <translation>Ada 变慢，Ben 崩溃</translation>
    </message>
    <message>
        <source>{who}’s payment takes longer than the whole lease of 1.5 s.</source>
        <translation>{who} 的支付耗时超过了整个 1.5 s 的租约。</translation>
    </message>
    <message>
        <source>Now {who} has the lock, and is killed. The watchdog dies with the process.</source>
        <translation>现在锁归 {who}，可进程被杀死了。看门狗也随之消失。</translation>
    </message>
    <message>
        <source>Nobody renews {who}’s lease, so it runs out.</source>
        <translation>没人为 {who} 续期，租约到期了。</translation>
    </message>
    <message>
        <source>{who} has the lock, within one lease of the crash.</source>
        <translation>崩溃后不到一个租约，{who} 就拿到了锁。</translation>
    </message>
    <message>
        <source>Long work was safe, and a crash cost no more than one lease.</source>
        <translation>耗时长的业务是安全的，崩溃的代价也不超过一个租约。</translation>
    </message>
    <message>
        <source>Runs in every process of the shop.</source>
        <translation>在商店的每个进程中运行</translation>
    </message>
    <message>
        <source>Each JVM has a MUTEX of its own.</source>
        <translation>每个 JVM 都有自己的 MUTEX</translation>
    </message>
    <message>
        <source>may throw</source>
        <translation>可能抛异常</translation>
    </message>
    <message>
        <source>won or lost</source>
        <translation>无论成败</translation>
    </message>
    <message>
        <source>read, charge, write</source>
        <translation>读库存、扣款、写回</translation>
    </message>
    <message>
        <source>fails if KEY has changed</source>
        <translation>KEY 变了就会失败</translation>
    </message>
    <message>
        <source>lockWatchdogTimeout is 1.5 s here,</source>
        <translation>这里 lockWatchdogTimeout 为 1.5 s，</translation>
    </message>
    <message>
        <source>and 30 s unless you set it.</source>
        <translation>不设置则默认 30 s</translation>
    </message>
    <message>
        <source>With a lease there is no watchdog.</source>
        <translation>指定了租约就没有看门狗</translation>
    </message>
    <message>
        <source>throws if it expired</source>
        <translation>已过期则抛异常</translation>
    </message>
    <message>
        <source>The row keeps the highest token...</source>
        <translation>库存记录保存最大的令牌…</translation>
    </message>
    <message>
        <source>...and refuses any that is lower.</source>
        <translation>…并拒绝任何更小的令牌</translation>
    </message>
    <message>
        <source>A primary and two replicas. lock()</source>
        <translation>一主两从。lock() 会等到</translation>
    </message>
    <message>
        <source>waits until a replica has the key.</source>
        <translation>有一个从节点收到这个键</translation>
    </message>
    <message>
        <source>Five servers that share nothing.</source>
        <translation>五台相互独立的服务器</translation>
    </message>
    <message>
        <source>needs three of the five</source>
        <translation>需要五台中的三台</translation>
    </message>
    <message>
        <source>one by one, as listed</source>
        <translation>按所列顺序逐个加锁</translation>
    </message>
    <message>
        <source>the same order for all</source>
        <translation>所有人顺序一致</translation>
    </message>
    <message>
        <source>One script takes both, or neither.</source>
        <translation>一个脚本，要么都锁，要么都不锁</translation>
    </message>
    <message>
        <source>Fires on every node, by its own clock.</source>
        <translation>每个节点按自己的时钟触发</translation>
    </message>
    <message>
        <source>another node is at it</source>
        <translation>别的节点正在执行</translation>
    </message>
    <message>
        <source>this tick is taken</source>
        <translation>本周期已有人执行</translation>
    </message>
    <message>
        <source>No unlock: the lease outlasts the</source>
        <translation>不解锁：租约长于时钟偏差，</translation>
    </message>
    <message>
        <source>skew, and ends before the next tick.</source>
        <translation>又在下个周期之前到期</translation>
    </message>
    <message>
        <source>No lock with a lease can prevent this. Only the database can refuse a late write.</source>
        <translation>任何带租约的锁都防不住这种情况。只有数据库才能拒绝迟到的写入。</translation>
    </message>
    <message>
        <source>{who} gets the lock with the token {token}. The counter of the tokens is a key on the same primary.</source>
        <translation>{who} 拿到锁，令牌是 {token}。令牌计数器是同一个主节点上的一个键。</translation>
    </message>
    <message>
        <source>The primary dies. The replica that takes over has neither the lock nor the latest count.</source>
        <translation>主节点宕机。接任的副本既没有这把锁，也没有最新的计数。</translation>
    </message>
    <message>
        <source>{who} gets the lock with the token {token} too, so the stock cannot tell the two apart.</source>
        <translation>{who} 也拿到了锁，令牌同样是 {token}，库存无法区分两者。</translation>
    </message>
    <message>
        <source>A token is only as lasting as its counter. Let the stock’s database count, or check the row’s version.</source>
        <translation>令牌的可靠程度取决于它的计数器。请让库存所在的数据库来计数，或校验该行的版本号。</translation>
    </message>
    <message>
        <source>No one server decides who has the lock. But Redisson has deprecated RedLock: see the next lesson.</source>
        <translation>锁的归属不由任何一台服务器决定。但 Redisson 已弃用 RedLock：见下一课。</translation>
    </message>
    <message>
        <source>Two were inside, but the stock checks the token. That holds until a failover makes Redis repeat one.</source>
        <translation>两个客户端同时进入了，但库存会校验令牌。除非故障转移让 Redis 发出重复的令牌，否则这是可靠的。</translation>
    </message>
    <message>
        <source>Nested locks</source>
        <translation>嵌套锁</translation>
    </message>
    <message>
        <source>Can two plain locks deadlock?</source>
        <translation>两把普通的锁会死锁吗？</translation>
    </message>
    <message>
        <source>Ada moves money from account 1 to account 2, and Ben the other way. Each locks the payer, checks the balance, and then locks the payee.</source>
        <translation>Ada 从账户 1 向账户 2 转账，Ben 则相反。两人都先锁付款方，检查余额，再锁收款方。</translation>
    </message>
    <message>
        <source>{who} has the paying account, and checks its balance.</source>
        <translation>{who} 锁住了付款账户，正在检查余额。</translation>
    </message>
    <message>
        <source>Unlike a MultiLock, lock() never gives up, and the watchdog renews both leases for as long as the processes live.</source>
        <translation>与 MultiLock 不同，lock() 永不放弃；只要进程还在，看门狗就会一直为两把锁续期。</translation>
    </message>
    <message>
        <source>{who} and {other} wait for each other again, but now with a time limit.</source>
        <translation>{who} 和 {other} 又在互相等待，但这次有时限。</translation>
    </message>
    <message>
        <source>{who} gives up, lets go of the first account too, and pauses before another try.</source>
        <translation>{who} 放弃等待，把第一个账户也释放掉，稍后再试。</translation>
    </message>
    <message>
        <source>A timeout breaks the deadlock. It does not prevent it, and each one costs the whole wait.</source>
        <translation>超时能打破死锁，却不能防止死锁，而且每次都要等满时限。</translation>
    </message>
    <message>
        <source>Both now start with account 1. {who} waits for {other} with nothing in hand.</source>
        <translation>现在两人都从账户 1 开始。{who} 空着手等待 {other}。</translation>
    </message>
    <message>
        <source>Give up and retry</source>
        <translation>放弃并重试</translation>
    </message>
    <message>
        <source>Lower number first</source>
        <translation>编号小的优先</translation>
    </message>
    <message>
        <source>RedLock takes the lock on five independent servers, and holds it if three agree. Any two may fail. Redisson has deprecated it since 3.12.5.</source>
        <translation>RedLock 在五台独立的服务器上加锁，三台同意即持有，任意两台可以故障。Redisson 自 3.12.5 起已弃用它。</translation>
    </message>
    <message>
        <source>RedLock survives a minority’s loss, but not pauses, clock jumps or empty restarts. Redisson now points to RLock and RFencedLock.</source>
        <translation>RedLock 能承受少数节点丢失，但防不了暂停、时钟跳变或清空后重启。Redisson 现在推荐 RLock 和 RFencedLock。</translation>
    </message>
    <message>
        <source>only now</source>
        <translation>此时才扣款</translation>
    </message>
    <message>
        <source>with no time limit</source>
        <translation>没有时限</translation>
    </message>
    <message>
        <source>The same order, whoever pays.</source>
        <translation>无论谁付款，顺序都相同。</translation>
    </message>
    <message>
        <source>Each grant has a rising token, and the stock refuses any below the highest seen. The payment moves after the write: no token can undo a charge.</source>
        <translation>每次授予都带有递增的令牌，库存会拒绝低于已见最大值的令牌。扣款移到了写入之后：令牌无法撤销扣款。</translation>
    </message>
</context>
<context>
    <name>lock-rules</name>
    <message>
        <source>BullMQ</source>
        <translation>BullMQ</translation>
    </message>
    <message>
        <source>It clears itself when its worker dies, and deleting it makes BullMQ run the job a second time.</source>
        <translation>worker 退出后它会自行清除，而删除它会让 BullMQ 把任务再执行一遍。</translation>
    </message>
    <message>
        <source>celery-once</source>
        <translation>celery-once</translation>
    </message>
    <message>
        <source>The old holder ends with a plain DEL, which will remove the next holder&apos;s lock too.</source>
        <translation>原持有者结束时会直接 DEL，从而把下一个持有者的锁也删掉。</translation>
    </message>
    <message>
        <source>DistributedLock</source>
        <translation>DistributedLock</translation>
    </message>
    <message>
        <source>Hand-written</source>
        <translation>手写锁</translation>
    </message>
    <message>
        <source>Hand-written code often unlocks with a plain DEL, which would remove the next holder&apos;s lock too.</source>
        <translation>手写的代码常常直接用 DEL 解锁，那样会把下一个持有者的锁也删掉。</translation>
    </message>
    <message>
        <source>Hangfire</source>
        <translation>Hangfire</translation>
    </message>
    <message>
        <source>A live holder whose renewal is refused may retry without a pause, and flood the server.</source>
        <translation>活着的持有者续期被拒后可能会不停重试，冲垮服务器。</translation>
    </message>
    <message>
        <source>Laravel</source>
        <translation>Laravel</translation>
    </message>
    <message>
        <source>lock4j</source>
        <translation>lock4j</translation>
    </message>
    <message>
        <source>python-redis-lock</source>
        <translation>python-redis-lock</translation>
    </message>
    <message>
        <source>RedBeat</source>
        <translation>RedBeat</translation>
    </message>
    <message>
        <source>A live scheduler raises a lock error at its next tick.</source>
        <translation>活着的调度器会在下一次调度时抛出锁错误。</translation>
    </message>
    <message>
        <source>redis-py</source>
        <translation>redis-py</translation>
    </message>
    <message>
        <source>redis-semaphore</source>
        <translation>redis-semaphore</translation>
    </message>
    <message>
        <source>By default a live holder throws from a timer when it finds the lock gone, which can end its process.</source>
        <translation>默认情况下，活着的持有者发现锁已不在时会从定时器中抛出异常，可能导致其进程退出。</translation>
    </message>
    <message>
        <source>RedLock.net</source>
        <translation>RedLock.net</translation>
    </message>
    <message>
        <source>A live holder&apos;s next renewal takes the lock again if it is free, and other servers may hold it too.</source>
        <translation>如果锁空闲，活着的持有者下次续期时会重新加锁；其他服务器上也可能还有这把锁。</translation>
    </message>
    <message>
        <source>ShedLock</source>
        <translation>ShedLock</translation>
    </message>
    <message>
        <source>Without safeUpdate the old holder ends with a plain DEL, which will remove the next holder&apos;s lock too.</source>
        <translation>未启用 safeUpdate 时，原持有者结束时会直接 DEL，从而把下一个持有者的锁也删掉。</translation>
    </message>
    <message>
        <source>Spring Integration</source>
        <translation>Spring Integration</translation>
    </message>
    <message>
        <source>A live holder&apos;s unlock() throws.</source>
        <translation>活着的持有者调用 unlock() 时会抛出异常。</translation>
    </message>
    <message>
        <source>Symfony</source>
        <translation>Symfony</translation>
    </message>
    <message>
        <source>UUID token</source>
        <translation>UUID 令牌</translation>
    </message>
    <message>
        <source>Random token</source>
        <translation>随机令牌</translation>
    </message>
    <message>
        <source>Bull or BullMQ</source>
        <translation>Bull 或 BullMQ</translation>
    </message>
    <message>
        <source>It clears itself when its worker dies, and deleting it makes the queue run the job a second time.</source>
        <translation>工作进程退出后它会自行清除；删除它会使队列再次执行该任务。</translation>
    </message>
    <message>
        <source>dogpile.cache</source>
        <translation>dogpile.cache</translation>
    </message>
    <message>
        <source>phpredis</source>
        <translation>phpredis</translation>
    </message>
    <message>
        <source>A live request may fail to save its session, or overwrite what the next request saves.</source>
        <translation>正在处理的请求可能无法保存会话，或覆盖下一个请求保存的内容。</translation>
    </message>
    <message>
        <source>Spring cache</source>
        <translation>Spring 缓存</translation>
    </message>
    <message>
        <source>A live holder ends with a plain DEL, which will remove the next holder&apos;s lock too.</source>
        <translation>存活的持有者最后会直接执行 DEL，这也会删除下一个持有者的锁。</translation>
    </message>
    <message>
        <source>phpredis or similar</source>
        <translation>phpredis 或类似库</translation>
    </message>
    <message>
        <source>If it locks a PHP session, a live request may fail to save it, or overwrite what the next request saves.</source>
        <translation>如果它锁的是 PHP 会话，正在处理的请求可能无法保存会话，或覆盖下一个请求保存的内容。</translation>
    </message>
    <message>
        <source>python-redis-lock or similar</source>
        <translation>python-redis-lock 或类似库</translation>
    </message>
    <message>
        <source>redis-semaphore or similar</source>
        <translation>redis-semaphore 或类似库</translation>
    </message>
    <message>
        <source>If it is redis-semaphore&apos;s, a live holder by default throws from a timer, which can end its process.</source>
        <translation>如果它属于 redis-semaphore，存活的持有者默认会在定时器中抛出异常，可能导致进程退出。</translation>
    </message>
    <message>
        <source>Redlock</source>
        <translation>Redlock</translation>
    </message>
    <message>
        <source>Other servers may hold it too. If it is RedLock.net&apos;s, a live holder&apos;s next renewal takes it again if it is free.</source>
        <translation>其他服务器可能也持有它。如果它属于 RedLock.net，存活的持有者下次续期时若锁空闲，会重新获取。</translation>
    </message>
    <message>
        <source>UUID and number</source>
        <translation>UUID 加数字</translation>
    </message>
    <message>
        <source>If it is the lock of a BullMQ job that is still running, the job will run a second time.</source>
        <translation>如果它是仍在运行的 BullMQ 任务的锁，该任务会再执行一次。</translation>
    </message>
    <message>
        <source>Plain value</source>
        <translation>普通值</translation>
    </message>
    <message>
        <source>If the old holder ends with a plain DEL, as hand-written locks often do, it will remove the next holder&apos;s lock too.</source>
        <translation>如果原持有者最后直接执行 DEL（手写的锁常常如此），也会删除下一个持有者的锁。</translation>
    </message>
</context>
<context>
    <name>lockscope</name>
    <message>
        <source>A backslash in a name must be written \\, or start a byte such as \x1f.</source>
        <translation>名称中的反斜杠必须写成 \\，或用来表示一个字节，如 \x1f。</translation>
    </message>
    <message>
        <source>Cannot write “%1”: %2.</source>
        <translation>无法写入“%1”：%2。</translation>
    </message>
    <message>
        <source>“%1” is longer than a year.</source>
        <translation>“%1”超过了一年。</translation>
    </message>
    <message>
        <source>“%1” is not a duration. Write a number and a unit, such as 250ms, 1.5s, 2m or 1h.</source>
        <translation>“%1”不是时长。请写数字加单位，如 250ms、1.5s、2m 或 1h。</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>%1 µs</source>
        <translation>%1 µs</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 ms</translation>
    </message>
    <message>
        <source>%1 min %2 s</source>
        <translation>%1 min %2 s</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 h %2 min</translation>
    </message>
    <message>
        <source>%1 days</source>
        <translation>%1 天</translation>
    </message>
    <message>
        <source>%1/s</source>
        <translation>%1/s</translation>
    </message>
    <message>
        <source>There are too many profiles.</source>
        <translation>profile 过多。</translation>
    </message>
    <message>
        <source>In “%1”: %2</source>
        <translation>在“%1”中：%2</translation>
    </message>
    <message>
        <source>There are too many documents.</source>
        <translation>文档过多。</translation>
    </message>
    <message>
        <source>It has another value on line %1.</source>
        <translation>它在第 %1 行另有一个不同的值。</translation>
    </message>
    <message>
        <source>It is missing.</source>
        <translation>缺少此项。</translation>
    </message>
    <message>
        <source>It relaxes the check of the server&apos;s certificate, which lockscope never does. If the certificate is for another name, give that as the server name (--sni).</source>
        <translation>该配置放宽了对服务器证书的校验，而 lockscope 从不放宽。如果证书签发给了别的名称，请将其指定为服务器名称（--sni）。</translation>
    </message>
    <message>
        <source>It has both %1 and %2. Keep one.</source>
        <translation>其中同时有 %1 和 %2。请只保留一个。</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Its SSL bundle is not read. If it has a private CA or a client certificate, give them as PEM files (--cacert, --cert, --key).</source>
        <translation>不会读取其 SSL bundle。如果其中有私有 CA 或客户端证书，请以 PEM 文件提供（--cacert、--cert、--key）。</translation>
    </message>
    <message>
        <source>It must be a number from %1 to %2.</source>
        <translation>必须是 %1 到 %2 之间的数字。</translation>
    </message>
    <message>
        <source>It must be true or false.</source>
        <translation>必须是 true 或 false。</translation>
    </message>
    <message>
        <source>Some of the addresses use TLS, and some do not.</source>
        <translation>这些地址有的使用 TLS，有的不使用。</translation>
    </message>
    <message>
        <source>It is encrypted.</source>
        <translation>该值已加密。</translation>
    </message>
    <message>
        <source>It has a placeholder that is not set.</source>
        <translation>其中有未设置的占位符。</translation>
    </message>
    <message>
        <source>It is not UTF-8.</source>
        <translation>不是 UTF-8 编码。</translation>
    </message>
    <message>
        <source>Its placeholders refer to themselves, or expand too far.</source>
        <translation>其占位符引用了自身，或展开后过大。</translation>
    </message>
    <message>
        <source>${%1} has no default. Set it in the environment.</source>
        <translation>${%1} 没有默认值。请在环境变量中设置。</translation>
    </message>
    <message>
        <source>A value that starts with “!” needs quotes.</source>
        <translation>以“!”开头的值需要加引号。</translation>
    </message>
    <message>
        <source>It is not valid YAML, or has too many documents.</source>
        <translation>不是有效的 YAML，或文档过多。</translation>
    </message>
    <message>
        <source>It is nested too deeply, or its aliases expand too far.</source>
        <translation>嵌套过深，或别名展开后过大。</translation>
    </message>
    <message>
        <source>This is not valid YAML. Check the quotes, and that it is indented with spaces.</source>
        <translation>这不是有效的 YAML。请检查引号，并确认用空格缩进。</translation>
    </message>
    <message>
        <source>It has several Spring profiles. Choose one with --spring-profile: %1.</source>
        <translation>其中有多个 Spring profile。请用 --spring-profile 选择一个：%1。</translation>
    </message>
    <message>
        <source>Try another --spring-profile: %1.</source>
        <translation>请换一个 --spring-profile 试试：%1。</translation>
    </message>
    <message>
        <source>Its Java trust store cannot be read, so the system&apos;s authorities are trusted. Export the CA with “keytool -exportcert -rfc”, and give it as the CA file (--cacert).</source>
        <translation>无法读取其 Java 信任库，因此改为信任系统的 CA。请用“keytool -exportcert -rfc”导出 CA，并指定为 CA 文件（--cacert）。</translation>
    </message>
    <message>
        <source>Its Java key store cannot be read, so no client certificate is sent. Convert it with “openssl pkcs12 -nodes”, and give it as the certificate (--cert).</source>
        <translation>无法读取其 Java 密钥库，因此不会发送客户端证书。请用“openssl pkcs12 -nodes”转换，并指定为证书（--cert）。</translation>
    </message>
    <message>
        <source>Cannot use “%1”. %2</source>
        <translation>无法使用“%1”。%2</translation>
    </message>
    <message>
        <source>The connection “%1” is locked to read-only.</source>
        <translation>连接“%1”已锁定为只读。</translation>
    </message>
    <message>
        <source>A label is one line of at most 60 characters.</source>
        <translation>标签只能有一行，最多 60 个字符。</translation>
    </message>
    <message>
        <source>The SSH host must look like [user@]host or ssh://[user@]host:port.</source>
        <translation>SSH 主机必须形如 [user@]host 或 ssh://[user@]host:port。</translation>
    </message>
    <message>
        <source>Choose either a SOCKS proxy or an SSH host.</source>
        <translation>SOCKS 代理和 SSH 主机只能选一个。</translation>
    </message>
    <message>
        <source>A client key needs its certificate.</source>
        <translation>客户端私钥需要配套的证书。</translation>
    </message>
    <message>
        <source>TLS settings were given, but %1 would be reached in clear text. Write rediss:// for TLS.</source>
        <translation>已指定 TLS 设置，但连接 %1 时将使用明文。要使用 TLS，请写 rediss://。</translation>
    </message>
    <message>
        <source>%1 cannot reach %2. %3</source>
        <translation>%1 无法访问 %2。%3</translation>
    </message>
    <message>
        <source>Reached every primary of the cluster: %1.</source>
        <translation>已连通集群的全部 %1 个主节点。</translation>
    </message>
    <message>
        <source>Reached %1.</source>
        <translation>已连通 %1。</translation>
    </message>
    <message>
        <source>Reached the primary, %1.</source>
        <translation>已连通主节点 %1。</translation>
    </message>
    <message>
        <source>Listing locks needs %1, which this user may not run.</source>
        <translation>列出锁需要 %1，但此用户无权执行。</translation>
    </message>
    <message>
        <source>This user may not run %1, so less can be shown.</source>
        <translation>此用户无权执行 %1，因此能显示的信息较少。</translation>
    </message>
    <message>
        <source>Proxy</source>
        <translation>代理</translation>
    </message>
    <message>
        <source>Name</source>
        <comment>resolving a host name</comment>
        <translation>域名解析</translation>
    </message>
    <message>
        <source>TCP</source>
        <translation>TCP</translation>
    </message>
    <message>
        <source>TLS</source>
        <translation>TLS</translation>
    </message>
    <message>
        <source>Login</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>Rights</source>
        <translation>权限</translation>
    </message>
    <message>
        <source>The system keychain did not answer.</source>
        <translation>系统密钥环没有响应。</translation>
    </message>
    <message>
        <source>The system keychain cannot be used (%1).</source>
        <translation>无法使用系统密钥环（%1）。</translation>
    </message>
    <message>
        <source>Interrupted.</source>
        <translation>已中断。</translation>
    </message>
    <message>
        <source>That is done, but the password “%1” may still be in the keychain. %2</source>
        <translation>操作已完成，但密码“%1”可能仍留在密钥环中。%2</translation>
    </message>
    <message>
        <source>%1 Nothing was saved. Have the password asked for instead (--password-from ask).</source>
        <translation>%1未保存任何内容。请改为每次询问密码（--password-from ask）。</translation>
    </message>
    <message>
        <source>There is no local port for ssh: %1.</source>
        <translation>没有可供 ssh 使用的本地端口：%1。</translation>
    </message>
    <message>
        <source>No SSH tunnel to %1: %2</source>
        <translation>无法建立到 %1 的 SSH 隧道：%2</translation>
    </message>
    <message>
        <source>ssh could not be started. Is OpenSSH&apos;s client installed?</source>
        <translation>无法启动 ssh。是否已安装 OpenSSH 客户端？</translation>
    </message>
    <message>
        <source>ssh did not log in within two minutes. %1</source>
        <translation>ssh 在两分钟内未能登录。%1</translation>
    </message>
    <message>
        <source>ssh ended with status %1.</source>
        <translation>ssh 已退出，状态码为 %1。</translation>
    </message>
    <message>
        <source>Cannot use the saved connections in “%1”. %2 The file was left as it is.</source>
        <translation>无法使用“%1”中保存的连接。%2该文件未作改动。</translation>
    </message>
    <message>
        <source>There is no saved connection “%1”, nor any other.</source>
        <translation>没有名为“%1”的连接，也没有保存过其他连接。</translation>
    </message>
    <message>
        <source>There is no saved connection “%1”. There are: %2.</source>
        <translation>没有名为“%1”的连接。已保存的有：%2。</translation>
    </message>
    <message>
        <source>“%1” is unknown, or has the wrong type.</source>
        <translation>“%1”无法识别，或类型不对。</translation>
    </message>
    <message>
        <source>Its URL holds a password.</source>
        <translation>其 URL 中含有密码。</translation>
    </message>
    <message>
        <source>Its colour, or where a password is from, is unknown.</source>
        <translation>无法识别其颜色或密码来源。</translation>
    </message>
    <message>
        <source>Line %1: %2.</source>
        <translation>第 %1 行：%2。</translation>
    </message>
    <message>
        <source>They are from a newer lockscope.</source>
        <translation>这些连接由更新版本的 lockscope 保存。</translation>
    </message>
    <message>
        <source>“version” or “connections” is missing.</source>
        <translation>缺少“version”或“connections”。</translation>
    </message>
    <message>
        <source>It has no name of its own.</source>
        <translation>它没有唯一的名称。</translation>
    </message>
    <message>
        <source>Connection %1: %2</source>
        <translation>第 %1 个连接：%2</translation>
    </message>
    <message>
        <source>A connection needs a label to be saved under.</source>
        <translation>保存连接需要一个标签。</translation>
    </message>
    <message>
        <source>There is a saved connection “%1” already.</source>
        <translation>已存在名为“%1”的连接。</translation>
    </message>
    <message>
        <source>The audit log %1 cannot be used: %2.</source>
        <translation>无法使用审计日志 %1：%2。</translation>
    </message>
    <message>
        <source>This server is a replica, and waiters listen on its primary.</source>
        <translation>此服务器是从节点，而等待者在其主节点上监听。</translation>
    </message>
    <message>
        <source>This client is renewing its locks, so its process is alive. It will not be told, and will go on working without them.</source>
        <translation>此客户端正在为它的锁续期，说明其进程还活着。它不会得到通知，会在没有锁的情况下继续执行。</translation>
    </message>
    <message>
        <source>If this client&apos;s process is alive, it will not be told, and will go on working without its locks.</source>
        <translation>如果此客户端的进程还活着，它不会得到通知，会在没有锁的情况下继续执行。</translation>
    </message>
    <message>
        <source>Left out, as guesses or because no release is offered for them: %1.</source>
        <translation>因仅为推测或不支持释放而跳过：%1 把。</translation>
    </message>
    <message>
        <source>It was called off, and the other locks were left alone.</source>
        <translation>操作已取消，其余的锁未作改动。</translation>
    </message>
    <message>
        <source>a guess</source>
        <translation>推测</translation>
    </message>
    <message>
        <source>or taken again</source>
        <translation>或是重新加锁</translation>
    </message>
    <message>
        <source>while we could not look</source>
        <translation>发生在无法查看期间</translation>
    </message>
    <message>
        <source>its renewals had stopped</source>
        <translation>续期已停止</translation>
    </message>
    <message>
        <source>no renewal was seen</source>
        <translation>未见续期</translation>
    </message>
    <message>
        <source>%1 before its deadline</source>
        <translation>比到期时间早 %1</translation>
    </message>
    <message>
        <source>the server evicted it to free memory</source>
        <translation>服务器为腾出内存将其淘汰</translation>
    </message>
    <message>
        <source>Acquired</source>
        <translation>已加锁</translation>
    </message>
    <message>
        <source>Renewed</source>
        <translation>已续期</translation>
    </message>
    <message>
        <source>Released</source>
        <translation>已释放</translation>
    </message>
    <message>
        <source>Expired</source>
        <translation>已过期</translation>
    </message>
    <message>
        <source>Gone</source>
        <translation>已消失</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>已发现</translation>
    </message>
    <message>
        <source>Flagged</source>
        <translation>已标记</translation>
    </message>
    <message>
        <source>Interrupted</source>
        <translation>已中断</translation>
    </message>
    <message>
        <source>%1 times</source>
        <translation>%1 次</translation>
    </message>
    <message>
        <source>held for at least %1</source>
        <translation>至少持有了 %1</translation>
    </message>
    <message>
        <source>; </source>
        <translation>；</translation>
    </message>
    <message>
        <source>line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>%1 must be a whole number.</source>
        <translation>%1 必须是整数。</translation>
    </message>
    <message>
        <source>%1 must be true or false.</source>
        <translation>%1 必须是 true 或 false。</translation>
    </message>
    <message>
        <source>%1 must be text in quotes.</source>
        <translation>%1 必须是带引号的文本。</translation>
    </message>
    <message>
        <source>%1 must be a list of one or more texts in quotes.</source>
        <translation>%1 必须是列表，包含一个或多个带引号的文本。</translation>
    </message>
    <message>
        <source>Start each of these with [[%1]].</source>
        <translation>每一项都应以 [[%1]] 开头。</translation>
    </message>
    <message>
        <source>“%1” is not a key here. Those are: %2.</source>
        <translation>此处没有配置项“%1”。可用的有：%2。</translation>
    </message>
    <message>
        <source>value is no regular expression: %1.</source>
        <translation>value 不是有效的正则表达式：%1。</translation>
    </message>
    <message>
        <source>A library needs a name.</source>
        <translation>library 需要有 name。</translation>
    </message>
    <message>
        <source>type must be one of: %1.</source>
        <translation>type 必须是以下之一：%1。</translation>
    </message>
    <message>
        <source>A rule needs names, words or a value, or it would fit every key.</source>
        <translation>规则需要有 names、words 或 value，否则会匹配所有键。</translation>
    </message>
    <message>
        <source>It is of version %1, from a newer lockscope.</source>
        <translation>其版本为 %1，来自更新版本的 lockscope。</translation>
    </message>
    <message>
        <source>it is not a regular file</source>
        <translation>它不是普通文件</translation>
    </message>
    <message>
        <source>A name pattern needs some plain text, as job:* has, or it would fit keys of all sorts.</source>
        <translation>名称模式中需要有固定的文字（如 job:*），否则会匹配各种各样的键。</translation>
    </message>
    <message>
        <source>There is no library “%1”. Choose one of: %2.</source>
        <translation>没有名为“%1”的库。请从以下各项中选择：%2。</translation>
    </message>
    <message>
        <source>The rules in %1 are not written as [[rule]] tables. Change that file by hand.</source>
        <translation>%1 中的规则不是以 [[rule]] 表的形式写的。请手动修改该文件。</translation>
    </message>
    <message>
        <source>No [[rule]] in %1 has “%2” as its only name.</source>
        <translation>%1 中没有哪条 [[rule]] 以“%2”为唯一名称。</translation>
    </message>
    <message>
        <source>Reentrant</source>
        <translation>可重入锁</translation>
    </message>
    <message>
        <source>Fair</source>
        <translation>公平锁</translation>
    </message>
    <message>
        <source>Read/write</source>
        <translation>读写锁</translation>
    </message>
    <message>
        <source>Fenced</source>
        <translation>栅栏锁</translation>
    </message>
    <message>
        <source>Transaction</source>
        <translation>事务锁</translation>
    </message>
    <message>
        <source>Group</source>
        <comment>a kind of lock</comment>
        <translation>分组锁</translation>
    </message>
    <message>
        <source>Permits</source>
        <translation>许可</translation>
    </message>
    <message>
        <source>String</source>
        <translation>字符串</translation>
    </message>
    <message>
        <source>Set</source>
        <translation>集合</translation>
    </message>
    <message>
        <source>Sorted set</source>
        <translation>有序集合</translation>
    </message>
    <message>
        <source>exclusive</source>
        <translation>独占</translation>
    </message>
    <message>
        <source>read</source>
        <translation>读</translation>
    </message>
    <message>
        <source>write</source>
        <translation>写</translation>
    </message>
    <message>
        <source>has kept %1 waiting for at least %2; %3</source>
        <translation>已让 %1 个等待者至少等了 %2；%3</translation>
    </message>
    <message>
        <source>%1 (over by the end of the check)</source>
        <translation>%1（检查结束时已解除）</translation>
    </message>
    <message>
        <source>The key “%1” is not a lock: it is a string (bytes: %2) that fits no lock rule.</source>
        <translation>键“%1”不是锁：它是字符串（%2 字节），不符合任何锁规则。</translation>
    </message>
    <message>
        <source>The key “%1” is not a lock: it is a hash (fields: %2) with other than Redisson&apos;s owners and counts.</source>
        <translation>键“%1”不是锁：它是哈希（%2 个字段），内容不是 Redisson 的所有者和重入次数。</translation>
    </message>
    <message>
        <source>The key “%1” is not a lock: it is a set (members: %2) that fits no lock rule.</source>
        <translation>键“%1”不是锁：它是集合（%2 个成员），不符合任何锁规则。</translation>
    </message>
    <message>
        <source>The key “%1” is not a lock: it is a sorted set (members: %2) that fits no lock rule.</source>
        <translation>键“%1”不是锁：它是有序集合（%2 个成员），不符合任何锁规则。</translation>
    </message>
    <message>
        <source>The key “%1” is not a lock: it is a list (elements: %2).</source>
        <translation>键“%1”不是锁：它是列表（%2 个元素）。</translation>
    </message>
    <message>
        <source>The key “%1” is not a lock: its type is %2.</source>
        <translation>键“%1”不是锁：它的类型是 %2。</translation>
    </message>
    <message>
        <source>The key “%1” exists, but is not a lock.</source>
        <translation>键“%1”存在，但不是锁。</translation>
    </message>
    <message>
        <source>Nobody holds “%1”. Nothing was changed.</source>
        <translation>无人持有“%1”。未作任何更改。</translation>
    </message>
    <message>
        <source>%2 does not hold “%1”, or no longer as it was seen. Nothing was changed.</source>
        <translation>%2 未持有“%1”，或持有情况已与之前所见不同。未作任何更改。</translation>
    </message>
    <message>
        <source>“%1” has another deadline: it was renewed or taken again. Nothing was changed.</source>
        <translation>“%1”的到期时间已变：它已被续期或重新加锁。未作任何更改。</translation>
    </message>
    <message>
        <source>%2 is not in the queue of “%1”. Nothing was changed.</source>
        <translation>%2 不在“%1”的队列中。未作任何更改。</translation>
    </message>
    <message>
        <source>It is only a guess that “%1” is a lock, and that was not confirmed. Nothing was changed.</source>
        <translation>“%1”是锁仅为推测，且未经确认。未作任何更改。</translation>
    </message>
    <message>
        <source>The key “%1” is not a lock. Nothing was changed.</source>
        <translation>键“%1”不是锁。未作任何更改。</translation>
    </message>
    <message>
        <source>Released “%1”, which %2 held.</source>
        <translation>已释放 %2 持有的“%1”。</translation>
    </message>
    <message>
        <source>Ended the hold of %2 on “%1”. Other holds remain.</source>
        <translation>已结束 %2 对“%1”的持有。其他持有者不受影响。</translation>
    </message>
    <message>
        <source>Removed the waiter %2 from the queue of “%1”.</source>
        <translation>已将等待者 %2 移出“%1”的队列。</translation>
    </message>
    <message>
        <source>Nothing was changed. %1</source>
        <translation>未作任何更改。%1</translation>
    </message>
    <message>
        <source>It is not known whether “%1” was released: look at it again. %2</source>
        <translation>无法确定“%1”是否已释放，请重新查看。%2</translation>
    </message>
    <message>
        <source>The release of “%1” failed. %2</source>
        <translation>释放“%1”失败。%2</translation>
    </message>
    <message>
        <source>Give a reason, for the audit log.</source>
        <translation>请填写原因，以便记入审计日志。</translation>
    </message>
    <message>
        <source>The reason is longer than %1 characters.</source>
        <translation>原因超过了 %1 个字符。</translation>
    </message>
    <message>
        <source>No outcome has been logged.</source>
        <translation>尚未记录结果。</translation>
    </message>
    <message>
        <source>“%1” was left as it is. %2</source>
        <translation>“%1”未作改动。%2</translation>
    </message>
    <message>
        <source>It was called off, and nothing was changed.</source>
        <translation>操作已取消，未作任何更改。</translation>
    </message>
    <message>
        <source>%1 This outcome was not logged. %2</source>
        <translation>%1此结果未能记入日志。%2</translation>
    </message>
    <message>
        <source>Not held</source>
        <translation>无人持有</translation>
    </message>
    <message>
        <source>Holder changed</source>
        <translation>持有者已变</translation>
    </message>
    <message>
        <source>Deadline moved</source>
        <translation>到期时间已变</translation>
    </message>
    <message>
        <source>Not a lock</source>
        <translation>不是锁</translation>
    </message>
    <message>
        <source>Not queued</source>
        <translation>不在队列中</translation>
    </message>
    <message>
        <source>Not confirmed</source>
        <translation>未确认</translation>
    </message>
    <message>
        <source>Not offered</source>
        <translation>不支持释放</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>This is a guess: only its name and shape suggest a lock. If it is something else, a release deletes that data.</source>
        <translation>这仅为推测：只是名称和结构像锁。如果它其实是别的数据，释放就会删掉这些数据。</translation>
    </message>
    <message>
        <source>It is being renewed, so its process is alive. That process will not be told, and will go on working without the lock.</source>
        <translation>它正在续期，说明其进程还活着。该进程不会得到通知，会在没有锁的情况下继续执行。</translation>
    </message>
    <message>
        <source>It is being renewed, so at least one holder&apos;s process is alive. A released holder will not be told, and will go on working without the lock.</source>
        <translation>它正在续期，说明至少有一个持有者的进程还活着。被释放的持有者不会得到通知，会在没有锁的情况下继续执行。</translation>
    </message>
    <message>
        <source>If the holder&apos;s process is alive, it will not be told, and will go on working without the lock.</source>
        <translation>如果持有者的进程还活着，它不会得到通知，会在没有锁的情况下继续执行。</translation>
    </message>
    <message>
        <source>No release is offered for locks of %1. %2</source>
        <translation>不支持释放 %1 的锁。%2</translation>
    </message>
    <message>
        <source>Its deadline has passed, so it keeps nobody out.</source>
        <translation>它已过截止时间，不会挡住任何人。</translation>
    </message>
    <message>
        <source>If this waiter is alive, it loses its place and will not be told.</source>
        <translation>如果此等待者还活着，它会失去排队位置，且不会得到通知。</translation>
    </message>
    <message>
        <source>This waiter listens on its channel, so it is alive. It loses its place and will not be told.</source>
        <translation>此等待者正在监听自己的频道，说明它还活着。它会失去排队位置，且不会得到通知。</translation>
    </message>
    <message>
        <source>This waiter does not listen on its channel: it is dead, or is reconnecting.</source>
        <translation>此等待者没有监听自己的频道：它已退出，或正在重连。</translation>
    </message>
    <message>
        <source>The scan was stopped.</source>
        <translation>扫描已停止。</translation>
    </message>
    <message>
        <source>Keys kept moving between nodes during the scan, so it may have missed some.</source>
        <translation>扫描期间不断有键在节点间迁移，因此可能有遗漏。</translation>
    </message>
    <message>
        <source>The exception came from client %1. All of its threads match.</source>
        <translation>该异常来自客户端 %1。它的所有线程都算匹配。</translation>
    </message>
    <message>
        <source>Release channels, key tracking and polling</source>
        <translation>释放频道、键跟踪和轮询</translation>
    </message>
    <message>
        <source>Key tracking and polling</source>
        <translation>键跟踪和轮询</translation>
    </message>
    <message>
        <source>Release channels and polling</source>
        <translation>释放频道和轮询</translation>
    </message>
    <message>
        <source>Polling only</source>
        <translation>仅轮询</translation>
    </message>
    <message>
        <source>Key tracking passed the feed&apos;s budget, and was dropped for a while to spare the server.</source>
        <translation>键跟踪超出了实时推送的限额，已暂时停用，以减轻服务器负担。</translation>
    </message>
    <message>
        <source>A key is read when it changes, so an unannounced hold is missed if it ends before that.</source>
        <translation>键发生变化时才会读取，因此不发通知的持有如果在此之前结束，就会漏掉。</translation>
    </message>
    <message>
        <source>Brief holds of spin locks, uncontended fair locks and other libraries&apos; locks can be missed.</source>
        <translation>自旋锁、无竞争的公平锁以及其他库的锁，其短暂持有可能会漏掉。</translation>
    </message>
    <message>
        <source>The primary changed from %1 to %2.</source>
        <translation>主节点已从 %1 切换到 %2。</translation>
    </message>
    <message>
        <source>The server could not be watched for %1.</source>
        <translation>有 %1 无法监视服务器。</translation>
    </message>
    <message>
        <source>No node of the cluster serves slot %1.</source>
        <translation>集群中没有节点负责槽 %1。</translation>
    </message>
    <message>
        <source>replica</source>
        <translation>从节点</translation>
    </message>
    <message>
        <source>sentinel</source>
        <translation>哨兵</translation>
    </message>
    <message>
        <source>replicated</source>
        <translation>主从复制</translation>
    </message>
    <message>
        <source>cluster %1/%2</source>
        <translation>集群 %1/%2</translation>
    </message>
    <message>
        <source>%1 in database %2</source>
        <translation>数据库 %2 有 %1 个</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>The locks on %1 cannot be seen. %2</source>
        <translation>看不到 %1 上的锁。%2</translation>
    </message>
    <message>
        <source>Some slots of the cluster are served by no node.</source>
        <translation>集群中有些槽没有节点负责。</translation>
    </message>
    <message>
        <source>This server is a replica: it may lag, it knows of no waiters, and it cannot release.</source>
        <translation>此服务器是从节点：数据可能滞后，看不到等待者，也不能释放锁。</translation>
    </message>
    <message>
        <source>Waiters cannot be found. %1</source>
        <translation>无法找到等待者。%1</translation>
    </message>
    <message>
        <source>Without INFO, it is not known whether this is a replica or other databases have keys.</source>
        <translation>不能执行 INFO，因此无法得知它是不是从节点、其他数据库中有没有键。</translation>
    </message>
    <message>
        <source>Keys that this user may not read, and which could be locks: %1.</source>
        <translation>此用户无权读取、但可能是锁的键：%1 个。</translation>
    </message>
    <message>
        <source>When memory is full, the policy %1 can evict locks that are held. Only noeviction is safe for them.</source>
        <translation>内存写满时，淘汰策略 %1 可能会淘汰仍被持有的锁。只有 noeviction 对锁是安全的。</translation>
    </message>
    <message>
        <source>%1 Keys evicted while we watched: %2.</source>
        <translation>%1监视期间被淘汰的键：%2 个。</translation>
    </message>
    <message>
        <source>it is of version %1, from a newer lockscope</source>
        <translation>其版本为 %1，来自更新版本的 lockscope</translation>
    </message>
    <message>
        <source>it is some other database</source>
        <translation>它是别的数据库</translation>
    </message>
    <message>
        <source>The history %1 cannot be used: %2.</source>
        <translation>无法使用历史记录 %1：%2。</translation>
    </message>
    <message>
        <source>A nickname needs a client id.</source>
        <translation>设置别名需要客户端 ID。</translation>
    </message>
    <message>
        <source>A nickname has at most %1 characters.</source>
        <translation>别名最多 %1 个字符。</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>kept alive by re-entries</source>
        <translation>靠重入保持存活</translation>
    </message>
    <message>
        <source>renewed once, after %1</source>
        <translation>已续期 1 次，间隔 %1</translation>
    </message>
    <message>
        <source>renewed %1 times, every %2</source>
        <translation>已续期 %1 次，每 %2 一次</translation>
    </message>
    <message>
        <source>just released, and others are waiting</source>
        <translation>刚刚释放，且有其他客户端在等待</translation>
    </message>
    <message>
        <source>changed hands within the last %1</source>
        <translation>最近 %1 内换过持有者</translation>
    </message>
    <message>
        <source>changed hands at least %1 times in the last %2</source>
        <translation>最近 %2 内至少换过 %1 次持有者</translation>
    </message>
    <message>
        <source>no holder; the first in the queue may be about to take it</source>
        <translation>没有持有者；队首的等待者可能即将加锁</translation>
    </message>
    <message>
        <source>a renewal is late; too early to say that they have stopped</source>
        <translation>有一次续期迟到了；还不能断定续期已停止</translation>
    </message>
    <message>
        <source>too early to say whether it is renewed</source>
        <translation>还无法判断它是否在续期</translation>
    </message>
    <message>
        <source>no holder, but %1 is first in the queue and is not listening</source>
        <translation>没有持有者，但 %1 排在队首且没有在监听</translation>
    </message>
    <message>
        <source>no holder, but %1 is first in the queue and has not taken it</source>
        <translation>没有持有者，但 %1 排在队首却未加锁</translation>
    </message>
    <message>
        <source>%1; its place lapses in %2</source>
        <translation>%1；其排队位置将在 %2 后失效</translation>
    </message>
    <message>
        <source>nobody holds it</source>
        <translation>无人持有</translation>
    </message>
    <message>
        <source>nobody holds it, yet a client is waiting for it</source>
        <translation>无人持有，却有 1 个客户端在等待</translation>
    </message>
    <message>
        <source>nobody holds it, yet %1 clients are waiting for it</source>
        <translation>无人持有，却有 %1 个客户端在等待</translation>
    </message>
    <message>
        <source>The holder&apos;s process is alive. That says nothing about its thread.</source>
        <translation>持有者的进程还活着，但这不能说明其线程的状况。</translation>
    </message>
    <message>
        <source>The holder&apos;s process is alive, but it keeps others waiting: a long job, or a leaked lock, whose TTL looks just as healthy. A thread dump of that process tells which.</source>
        <translation>持有者的进程还活着，但一直让别人等待：可能是长任务，也可能是锁泄漏，两者的 TTL 看起来同样正常。查看该进程的线程转储即可分辨。</translation>
    </message>
    <message>
        <source>It was released or has expired. A free lock has no key.</source>
        <translation>它已释放或已过期。空闲的锁没有键。</translation>
    </message>
    <message>
        <source>It was deleted with no wake-up, so its waiters sleep out the time that they were last told: wake them. Otherwise a client has leaked the subscription, or waits for this name in another database.</source>
        <translation>它被删除时没有发出唤醒消息，等待者会一直睡到上次得知的到期时间：请唤醒它们。也可能是某个客户端泄漏了订阅，或在另一个数据库中等待同名的锁。</translation>
    </message>
    <message>
        <source>Queue blocked</source>
        <translation>队列阻塞</translation>
    </message>
    <message>
        <source>No expiry</source>
        <translation>永不过期</translation>
    </message>
    <message>
        <source>Abandoned</source>
        <translation>已遗弃</translation>
    </message>
    <message>
        <source>Long lease</source>
        <translation>租约过长</translation>
    </message>
    <message>
        <source>Long held</source>
        <translation>长期持有</translation>
    </message>
    <message>
        <source>Busy</source>
        <translation>繁忙</translation>
    </message>
    <message>
        <source>Renewing</source>
        <translation>续期中</translation>
    </message>
    <message>
        <source>Counting down</source>
        <translation>倒计时中</translation>
    </message>
    <message>
        <source>Observing</source>
        <translation>观察中</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>it has no TTL, so it outlives a holder that dies</source>
        <translation>它没有 TTL，持有者宕机后也不会消失</translation>
    </message>
    <message>
        <source>%1, but not in the last %2</source>
        <translation>%1，但最近 %2 内没有续期</translation>
    </message>
    <message>
        <source>%1 left, even if its holder has died</source>
        <translation>还剩 %1，即使持有者已宕机也是如此</translation>
    </message>
    <message>
        <source>the same holder for at least %1; %2</source>
        <translation>同一持有者已持有至少 %1；%2</translation>
    </message>
    <message>
        <source>not renewed in %1: a fixed lease, or a holder that is gone</source>
        <translation>已有 %1 未续期：是固定租约，或持有者已不在</translation>
    </message>
    <message>
        <source>The first waiter died or was interrupted, and keeps everyone out until its deadline. Remove it from the queue.</source>
        <translation>队首的等待者已退出或被中断，在其截止时间之前会挡住所有人。请将它移出队列。</translation>
    </message>
    <message>
        <source>A lease given in the wrong unit, or inflated by a MultiLock that had to retry.</source>
        <translation>租约的单位写错了，或因联锁重试而被放大。</translation>
    </message>
    <message>
        <source>It has not been watched for long enough. Redisson&apos;s default watchdog shows itself within 10 s.</source>
        <translation>观察时间还不够长。Redisson 默认的看门狗会在 10 s 内续期。</translation>
    </message>
    <message>
        <source>No known client</source>
        <translation>客户端未知</translation>
    </message>
    <message>
        <source>- **%1:** %2</source>
        <translation>- **%1**：%2</translation>
    </message>
    <message>
        <source>at least %1</source>
        <translation>至少 %1</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Seen at</source>
        <translation>查看时间</translation>
    </message>
    <message>
        <source>%1 UTC</source>
        <translation>%1 UTC</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>%1 (a guess)</source>
        <translation>%1（推测）</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Holder</source>
        <translation>持有者</translation>
    </message>
    <message>
        <source>%1, %2, count %3</source>
        <translation>%1，%2，重入次数 %3</translation>
    </message>
    <message>
        <source>Held for</source>
        <translation>已持有</translation>
    </message>
    <message>
        <source>TTL</source>
        <translation>TTL</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Fencing token</source>
        <translation>栅栏令牌</translation>
    </message>
    <message>
        <source>Waiting clients</source>
        <translation>等待的客户端</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Blocked for</source>
        <translation>已阻塞</translation>
    </message>
    <message>
        <source>Queue %1</source>
        <translation>队列第 %1 位</translation>
    </message>
    <message>
        <source>%1, by %2: “%3”</source>
        <translation>%1，操作人 %2：“%3”</translation>
    </message>
    <message>
        <source>Force-release</source>
        <translation>强制释放</translation>
    </message>
    <message>
        <source>Nothing is on record. Events are stored while the window or `lockscope-cli watch` runs.</source>
        <translation>没有记录。只有窗口或 `lockscope-cli watch` 运行期间才会保存事件。</translation>
    </message>
    <message>
        <source>| Time (UTC) | Event | Owner | Remark |</source>
        <translation>| 时间（UTC） | 事件 | 所有者 | 备注 |</translation>
    </message>
    <message>
        <source># Lock %1</source>
        <translation># 锁 %1</translation>
    </message>
    <message>
        <source>## Usual cause</source>
        <translation>## 常见原因</translation>
    </message>
    <message>
        <source>## Timeline</source>
        <translation>## 时间线</translation>
    </message>
    <message>
        <source>The lease ran out before the work was done: it was a fixed lease, or a pause of the process stopped its watchdog.</source>
        <translation>业务尚未完成，租约就到期了：用的是固定租约，或进程暂停导致看门狗停止。</translation>
    </message>
    <message>
        <source>The thread never had the lock: unlock() ran after a tryLock() that failed, ran twice, or ran on another thread than lock().</source>
        <translation>该线程从未持有此锁：在 tryLock() 失败后仍调用了 unlock()、调用了两次，或与 lock() 不在同一线程。</translation>
    </message>
    <message>
        <source>The key was deleted, evicted, or lost in a failover.</source>
        <translation>键被删除、被淘汰，或在故障转移中丢失。</translation>
    </message>
    <message>
        <source>The process has restarted since, and has a new client id.</source>
        <translation>该进程此后重启过，客户端 ID 已变。</translation>
    </message>
    <message>
        <source>It has been released or has expired: a free lock has no key.</source>
        <translation>它已释放或已过期：空闲的锁没有键。</translation>
    </message>
    <message>
        <source>It is held for milliseconds at a time, which only the live feed shows.</source>
        <translation>它每次只被持有几毫秒，只有实时推送才能看到。</translation>
    </message>
    <message>
        <source>The application puts a prefix before its names, or uses another database or server.</source>
        <translation>应用在锁名前加了前缀，或使用的是另一个数据库或服务器。</translation>
    </message>
    <message>
        <source>It is a lock of another library, for which there is no rule yet.</source>
        <translation>它是其他库的锁，还没有对应的规则。</translation>
    </message>
    <message>
        <source>Client %1 holds no lock that can be seen, and is in no queue.</source>
        <translation>未见客户端 %1 持有任何锁，它也不在任何队列中。</translation>
    </message>
    <message>
        <source>No lock, holder or queued waiter matches “%1”.</source>
        <translation>没有与“%1”匹配的锁、持有者或排队的等待者。</translation>
    </message>
    <message>
        <source>Not every key has been scanned, so a lock that nobody waits for may be missing.</source>
        <translation>尚未扫描完所有键，因此可能漏掉无人等待的锁。</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%2 %1</translation>
    </message>
    <message>
        <source>Keys that match *%1* may remain until they expire.</source>
        <translation>匹配 *%1* 的键可能会保留到过期为止。</translation>
    </message>
    <message>
        <source>The run stopped itself, because the latency of %1 stayed above %2 for %3. Its last answer took %4.</source>
        <translation>%1 的延迟高于 %2 已达 %3，压测已自行停止。它最后一次响应用了 %4。</translation>
    </message>
    <message>
        <source>Only %1 of the %2 shards of the run “%3” came within %4.</source>
        <translation>运行“%3”的 %2 个分片中，只有 %1 个在 %4 内到齐。</translation>
    </message>
    <message>
        <source>Shard %1 of the run “%2” has another scenario, seed or number of shards than this one.</source>
        <translation>运行“%2”的分片 %1，其场景、随机种子或分片总数与本分片不同。</translation>
    </message>
    <message>
        <source>Another process is already shard %1 of the run “%2”.</source>
        <translation>已有另一个进程充当运行“%2”的分片 %1。</translation>
    </message>
    <message>
        <source>The run “%1” has already started, or was killed a short while ago. Choose another run id.</source>
        <translation>运行“%1”已经开始，或刚被终止不久。请换一个运行 ID。</translation>
    </message>
    <message>
        <source>Unknown key “%1”. The keys here are %2.</source>
        <translation>未知的配置项“%1”。此处可用的有：%2。</translation>
    </message>
    <message>
        <source>line %1</source>
        <translation>第 %1 行</translation>
    </message>
    <message>
        <source>This lockscope reads scenarios of version %1 only.</source>
        <translation>此版本的 lockscope 只能读取版本为 %1 的场景。</translation>
    </message>
    <message>
        <source>“at” is missing. Give it, or “after” with a step.</source>
        <translation>缺少“at”。请指定它，或用“after”指定一个步骤。</translation>
    </message>
    <message>
        <source>Start each %1 with a line [[%1]].</source>
        <translation>每个 %1 都应以一行 [[%1]] 开头。</translation>
    </message>
    <message>
        <source>“%1” is missing.</source>
        <translation>缺少“%1”。</translation>
    </message>
    <message>
        <source>Write KEY=VALUE, such as duration=5s or group.0.hold=2ms.</source>
        <translation>请写成 KEY=VALUE，如 duration=5s 或 group.0.hold=2ms。</translation>
    </message>
    <message>
        <source>The scenario has no such group, fault or table.</source>
        <translation>场景中没有这个组、故障或表。</translation>
    </message>
    <message>
        <source>Write text in quotes.</source>
        <translation>请写带引号的文本。</translation>
    </message>
    <message>
        <source>Write a whole number, without quotes.</source>
        <translation>请写整数，不要加引号。</translation>
    </message>
    <message>
        <source>Write a whole number, such as 1000.</source>
        <translation>请写整数，如 1000。</translation>
    </message>
    <message>
        <source>%1 is out of range.</source>
        <translation>%1 超出范围。</translation>
    </message>
    <message>
        <source>Write a number, without quotes.</source>
        <translation>请写数字，不要加引号。</translation>
    </message>
    <message>
        <source>Write a number, such as 0.5 or 2000.</source>
        <translation>请写数字，如 0.5 或 2000。</translation>
    </message>
    <message>
        <source>Write a number and a unit, such as &quot;250ms&quot; or &quot;10s&quot;.</source>
        <translation>请写数字加单位，如 &quot;250ms&quot; 或 &quot;10s&quot;。</translation>
    </message>
    <message>
        <source>Redis counts this in whole milliseconds.</source>
        <translation>Redis 以整毫秒计量此项。</translation>
    </message>
    <message>
        <source>Write &quot;5ms&quot;, { exponential = &quot;5ms&quot; }, { uniform = [&quot;1ms&quot;, &quot;9ms&quot;] } or { median = &quot;5ms&quot;, p99 = &quot;50ms&quot; }.</source>
        <translation>请写 &quot;5ms&quot;、{ exponential = &quot;5ms&quot; }、{ uniform = [&quot;1ms&quot;, &quot;9ms&quot;] } 或 { median = &quot;5ms&quot;, p99 = &quot;50ms&quot; }。</translation>
    </message>
    <message>
        <source>Write &quot;uniform&quot;, { zipf = 1.0 } or { hot = 1, share = 0.05 }.</source>
        <translation>请写 &quot;uniform&quot;、{ zipf = 1.0 } 或 { hot = 1, share = 0.05 }。</translation>
    </message>
    <message>
        <source>Write { to = 2000, over = &quot;10s&quot; }, or a list of those in square brackets.</source>
        <translation>请写 { to = 2000, over = &quot;10s&quot; }，或用方括号列出多段。</translation>
    </message>
    <message>
        <source>Write a whole number without quotes, or &quot;own&quot;.</source>
        <translation>请写不带引号的整数，或 &quot;own&quot;。</translation>
    </message>
    <message>
        <source>Choose one of %1.</source>
        <translation>请从以下各项中选择：%1。</translation>
    </message>
    <message>
        <source>“%1” is not supported. %2</source>
        <translation>不支持“%1”。%2</translation>
    </message>
    <message>
        <source>their run ids are “%1” and “%2”</source>
        <translation>它们的运行 ID 分别是“%1”和“%2”</translation>
    </message>
    <message>
        <source>one is of %1 shards and the other of %2</source>
        <translation>一个的分片总数是 %1，另一个是 %2</translation>
    </message>
    <message>
        <source>their seeds differ</source>
        <translation>它们的随机种子不同</translation>
    </message>
    <message>
        <source>their scenarios differ</source>
        <translation>它们的场景不同</translation>
    </message>
    <message>
        <source>they did not start together on one server</source>
        <translation>它们不是在同一台服务器上一起开始的</translation>
    </message>
    <message>
        <source>Shard %1 of %2 is missing. Shards count from 0.</source>
        <translation>缺少分片 %1（共 %2 个）。分片从 0 开始编号。</translation>
    </message>
    <message>
        <source>Shards %1 of %2 are missing. Shards count from 0.</source>
        <translation>缺少分片 %1（共 %2 个）。分片从 0 开始编号。</translation>
    </message>
    <message>
        <source>There are no results to merge.</source>
        <translation>没有可合并的结果。</translation>
    </message>
    <message>
        <source>Result %1 is of a whole run. Only those of run --shard can be merged.</source>
        <translation>第 %1 个结果来自一次完整的运行。只有 run --shard 的结果才能合并。</translation>
    </message>
    <message>
        <source>Shards %1 and %2 are not of the same run: %3.</source>
        <translation>分片 %1 和 %2 不属于同一次运行：%3。</translation>
    </message>
    <message>
        <source>Shard %1 is given more than once.</source>
        <translation>分片 %1 重复出现。</translation>
    </message>
    <message>
        <source>Shard %1: %2</source>
        <translation>分片 %1：%2</translation>
    </message>
    <message>
        <source>Shards share their server, so they cannot stop, restart or fail over its nodes.</source>
        <translation>各分片共用服务器，因此不能对其节点执行停止、重启或故障转移。</translation>
    </message>
    <message>
        <source>A run stops, restarts or fails over only the nodes of a sandbox that it starts itself.</source>
        <translation>压测只能对自己启动的沙箱节点执行停止、重启或故障转移。</translation>
    </message>
    <message>
        <source>A run may have from 1 to %1 shards.</source>
        <translation>一次运行可以有 1 到 %1 个分片。</translation>
    </message>
    <message>
        <source>Shards count from 0, so the last of %1 is %2.</source>
        <translation>分片从 0 开始编号，因此 %1 个分片中的最后一个是 %2。</translation>
    </message>
    <message>
        <source>A run id has from 1 to 64 letters, digits, dots, hyphens and underscores.</source>
        <translation>运行 ID 由 1 到 64 个字母、数字、点号、连字符或下划线组成。</translation>
    </message>
    <message>
        <source>Each of the %1 shards needs a client, and the scenario has only %2.</source>
        <translation>%1 个分片各需要一个客户端，而场景中只有 %2 个。</translation>
    </message>
    <message>
        <source>Shards meet on a server, so give each of them the same one.</source>
        <translation>各分片通过服务器会合，请为它们指定同一台服务器。</translation>
    </message>
    <message>
        <source>The redlock topology starts servers of its own, which shards cannot share.</source>
        <translation>redlock 拓扑会自行启动服务器，各分片无法共用。</translation>
    </message>
    <message>
        <source>A sandbox cluster has replicas only if its scenario has a failover.</source>
        <translation>只有场景中含有故障转移时，沙箱集群才有从节点。</translation>
    </message>
    <message>
        <source>A scenario may be up to %1 KiB.</source>
        <translation>场景最大为 %1 KiB。</translation>
    </message>
    <message>
        <source>That is no scenario file. A server&apos;s URL goes after --url.</source>
        <translation>这不是场景文件。服务器的 URL 应写在 --url 之后。</translation>
    </message>
    <message>
        <source>“%1” must be from %2 to %3.</source>
        <translation>“%1”必须在 %2 到 %3 之间。</translation>
    </message>
    <message>
        <source>In “%1”, “median” must be above 0, and “p99” from 1 to %2 times as long.</source>
        <translation>在“%1”中，“median”必须大于 0，“p99”必须是它的 1 到 %2 倍。</translation>
    </message>
    <message>
        <source>“%1” must be one line of up to %2 characters.</source>
        <translation>“%1”只能有一行，最多 %2 个字符。</translation>
    </message>
    <message>
        <source>“key” must be a name without braces.</source>
        <translation>“key”必须是不含花括号的名称。</translation>
    </message>
    <message>
        <source>“key” must end in a number, from which the other names count up, unless “keys” is 1.</source>
        <translation>除非“keys”为 1，否则“key”必须以数字结尾，其他名称由此递增。</translation>
    </message>
    <message>
        <source>“zipf” must be from 0 to 10.</source>
        <translation>“zipf”必须在 0 到 10 之间。</translation>
    </message>
    <message>
        <source>“hot” must be at least 1, and less than “keys”.</source>
        <translation>“hot”至少为 1，且必须小于“keys”。</translation>
    </message>
    <message>
        <source>“share” must be from 0 to 1.</source>
        <translation>“share”必须在 0 到 1 之间。</translation>
    </message>
    <message>
        <source>“ramp” needs a “rate” to start from, such as 0.</source>
        <translation>“ramp”需要一个起始的“rate”，如 0。</translation>
    </message>
    <message>
        <source>“ramp” may have up to %1 stretches.</source>
        <translation>“ramp”最多可以有 %1 段。</translation>
    </message>
    <message>
        <source>In “ramp”, “to” must be from 0 to %1, and “over” at most %2.</source>
        <translation>在“ramp”中，“to”必须在 0 到 %1 之间，“over”最多为 %2。</translation>
    </message>
    <message>
        <source>A group has either “every” or “rate”.</source>
        <translation>一个组只能设置“every”和“rate”中的一个。</translation>
    </message>
    <message>
        <source>“skew” needs “every”.</source>
        <translation>“skew”需要与“every”一起使用。</translation>
    </message>
    <message>
        <source>An earlier group has this “name”.</source>
        <translation>前面已有一个组使用了这个“name”。</translation>
    </message>
    <message>
        <source>A RedLock needs five servers: set “topology” to redlock.</source>
        <translation>红锁需要五台服务器：请将“topology”设为 redlock。</translation>
    </message>
    <message>
        <source>A fault of the kind “%1” has no “%2”.</source>
        <translation>“%1”类型的故障没有“%2”。</translation>
    </message>
    <message>
        <source>A fault of the kind “delay” needs “delay”, “jitter” or both.</source>
        <translation>“delay”类型的故障至少需要“delay”和“jitter”中的一个。</translation>
    </message>
    <message>
        <source>“group” is not the name of any group.</source>
        <translation>“group”不是任何一个组的名称。</translation>
    </message>
    <message>
        <source>“clients” add up to %1, and the limit is %2.</source>
        <translation>“clients”合计为 %1，上限为 %2。</translation>
    </message>
    <message>
        <source>“threads” add up to %1 contenders, and the limit is %2.</source>
        <translation>“threads”合计为 %1 个竞争者，上限为 %2。</translation>
    </message>
    <message>
        <source>“keys” add up to %1 names, and the limit is %2.</source>
        <translation>“keys”合计为 %1 个名称，上限为 %2。</translation>
    </message>
    <message>
        <source>With this “%1”, no lock is asked for before the run ends, at %2.</source>
        <translation>按这个“%1”，直到运行在 %2 结束都不会请求任何锁。</translation>
    </message>
    <message>
        <source>A scenario needs from 1 to %1 groups, each under a line [[group]].</source>
        <translation>场景需要 1 到 %1 个组，每个组以一行 [[group]] 开头。</translation>
    </message>
    <message>
        <source>A scenario may have up to %1 faults.</source>
        <translation>场景最多可以有 %1 个故障。</translation>
    </message>
    <message>
        <source>“at” must be before the run ends, at %1.</source>
        <translation>“at”必须早于运行结束的时刻（%1）。</translation>
    </message>
    <message>
        <source>The redlock topology needs five servers, so it runs only on a sandbox.</source>
        <translation>redlock 拓扑需要五台服务器，因此只能在沙箱中运行。</translation>
    </message>
    <message>
        <source>A sweep may have up to %1 values.</source>
        <translation>梯度压测最多可以有 %1 个取值。</translation>
    </message>
    <message>
        <source>Commas separate a sweep’s values. Write 1000, not 1,000.</source>
        <translation>逗号用于分隔梯度压测的取值。请写 1000，不要写 1,000。</translation>
    </message>
    <message>
        <source>“%1” is neither a number nor a duration. Write a list, such as 500,1000,2000, or a range with its step, such as 1ms..5ms:1ms.</source>
        <translation>“%1”既不是数字也不是时长。请写列表（如 500,1000,2000），或带步长的范围（如 1ms..5ms:1ms）。</translation>
    </message>
    <message>
        <source>A sweep’s range must go upwards, in steps above zero.</source>
        <translation>梯度压测的范围必须递增，且步长大于零。</translation>
    </message>
    <message>
        <source>A sweep needs at least two values.</source>
        <translation>梯度压测至少需要两个取值。</translation>
    </message>
    <message>
        <source>The server&apos;s reply to a lock script makes no sense.</source>
        <translation>无法理解服务器对锁脚本的回复。</translation>
    </message>
    <message>
        <source>No replica confirmed the lock within %1.</source>
        <translation>%1 内没有从节点确认这把锁。</translation>
    </message>
    <message>
        <source>A lease must last between a millisecond and a year.</source>
        <translation>租约必须在一毫秒到一年之间。</translation>
    </message>
    <message>
        <source>“%1” is not held by this owner: it was not taken, or its lease was lost.</source>
        <translation>此所有者未持有“%1”：未曾加锁，或租约已丢失。</translation>
    </message>
    <message>
        <source>The wait for “%1” was cancelled.</source>
        <translation>已取消对“%1”的等待。</translation>
    </message>
    <message>
        <source>A MultiLock or RedLock needs at least one lock.</source>
        <translation>联锁或红锁至少需要一把锁。</translation>
    </message>
    <message>
        <source>There is no lock preset “%1”.</source>
        <translation>没有名为“%1”的锁预设。</translation>
    </message>
    <message>
        <source>A blocking lock call was made on the I/O thread.</source>
        <translation>在 I/O 线程上调用了阻塞式的锁操作。</translation>
    </message>
    <message>
        <source>%1 was not sent: the connection is read-only.</source>
        <translation>未发送 %1：连接为只读。</translation>
    </message>
    <message>
        <source>The server is part of a cluster, and this user may not run CLUSTER SLOTS.</source>
        <translation>该服务器属于一个集群，而此用户无权执行 CLUSTER SLOTS。</translation>
    </message>
    <message>
        <source>%1 is a sentinel. Connect with redis+sentinel://%1/MASTER.</source>
        <translation>%1 是哨兵。请用 redis+sentinel://%1/MASTER 连接。</translation>
    </message>
    <message>
        <source>%1 is a cluster node that knows of no slots.</source>
        <translation>%1 是集群节点，但没有任何槽的信息。</translation>
    </message>
    <message>
        <source>%1 has left the cluster.</source>
        <translation>%1 已退出集群。</translation>
    </message>
    <message>
        <source>The sentinel %1 knows no master named “%2”.</source>
        <translation>哨兵 %1 不知道名为“%2”的主节点。</translation>
    </message>
    <message>
        <source>No sentinel could be asked. %1</source>
        <translation>没有可以询问的哨兵。%1</translation>
    </message>
    <message>
        <source>No primary was found: %1 is a replica.</source>
        <translation>未找到主节点：%1 是从节点。</translation>
    </message>
    <message>
        <source>The server is still loading its data: %1</source>
        <translation>服务器仍在加载数据：%1</translation>
    </message>
    <message>
        <source>The server is stuck in someone&apos;s script: %1</source>
        <translation>服务器卡在某个脚本中：%1</translation>
    </message>
    <message>
        <source>This replica has lost its primary: %1</source>
        <translation>此从节点已与主节点失联：%1</translation>
    </message>
    <message>
        <source>The cluster is not serving this key: %1</source>
        <translation>集群目前不为此键提供服务：%1</translation>
    </message>
    <message>
        <source>The key&apos;s slot is being migrated: %1</source>
        <translation>此键所在的槽正在迁移：%1</translation>
    </message>
    <message>
        <source>The server is a replica. Use its primary: %1</source>
        <translation>该服务器是从节点，请使用其主节点：%1</translation>
    </message>
    <message>
        <source>The server is out of memory: %1</source>
        <translation>服务器内存不足：%1</translation>
    </message>
    <message>
        <source>The keys are in different cluster slots; does a name have a stray brace? %1</source>
        <translation>这些键位于集群的不同槽中；是否有名称带了多余的花括号？%1</translation>
    </message>
    <message>
        <source>The server refused: %1</source>
        <translation>服务器拒绝了请求：%1</translation>
    </message>
    <message>
        <source>its reply is too large</source>
        <translation>其回复过大</translation>
    </message>
    <message>
        <source>it does not speak Redis; check the port</source>
        <translation>它使用的不是 Redis 协议，请检查端口</translation>
    </message>
    <message>
        <source>The client was closed.</source>
        <translation>客户端已关闭。</translation>
    </message>
    <message>
        <source>The connection broke before a replica could confirm.</source>
        <translation>从节点还未确认，连接就断开了。</translation>
    </message>
    <message>
        <source>%1 A server URL looks like redis://[user:password@]host[:port][/db].</source>
        <translation>%1服务器 URL 形如 redis://[user:password@]host[:port][/db]。</translation>
    </message>
    <message>
        <source>The URL names no master, as in redis+sentinel://host:26379/mymaster.</source>
        <translation>URL 中没有主节点名称，应形如 redis+sentinel://host:26379/mymaster。</translation>
    </message>
    <message>
        <source>The database at the end must be a number.</source>
        <translation>末尾的数据库必须是数字。</translation>
    </message>
    <message>
        <source>The host or the port is not valid.</source>
        <translation>主机或端口无效。</translation>
    </message>
    <message>
        <source>The host is missing.</source>
        <translation>缺少主机。</translation>
    </message>
    <message>
        <source>The port must be between 1 and 65535.</source>
        <translation>端口必须在 1 到 65535 之间。</translation>
    </message>
    <message>
        <source>The URL has an option after “?”, or a password with a character that must be percent-encoded, such as / ? or #.</source>
        <translation>URL 在“?”之后带有选项，或密码中含有必须做百分号编码的字符，如 /、? 或 #。</translation>
    </message>
    <message>
        <source>Cannot use %1 for TLS: %2.</source>
        <translation>无法将 %1 用于 TLS：%2。</translation>
    </message>
    <message>
        <source>it holds no PEM certificate</source>
        <translation>其中没有 PEM 证书</translation>
    </message>
    <message>
        <source>it holds no RSA or EC key in PEM that is free of a passphrase</source>
        <translation>其中没有不带口令的 PEM 格式 RSA 或 EC 私钥</translation>
    </message>
    <message>
        <source>Rerun sorted</source>
        <translation>排序后重跑</translation>
    </message>
    <message>
        <source>p%1</source>
        <translation>p%1</translation>
    </message>
    <message>
        <source>Holding</source>
        <translation>持有</translation>
    </message>
    <message>
        <source>Reading, or part of a MultiLock</source>
        <translation>读，或持有部分联锁</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Overlap or wait cycle</source>
        <translation>重叠或循环等待</translation>
    </message>
    <message>
        <source>the run broke off: %1</source>
        <translation>运行中断：%1</translation>
    </message>
    <message>
        <source>nothing was measured</source>
        <translation>没有测到任何数据</translation>
    </message>
    <message>
        <source>every acquisition ended in an error</source>
        <translation>每次加锁都以出错告终</translation>
    </message>
    <message>
        <source>the run was measured for %1</source>
        <translation>测量持续了 %1</translation>
    </message>
    <message>
        <source>%1 of %2 arrivals (%3) got their locks</source>
        <translation>到达的 %2 个请求中有 %1 个（%3）拿到了锁</translation>
    </message>
    <message>
        <source>only %1 of %2 arrivals (%3) got their locks</source>
        <translation>到达的 %2 个请求中只有 %1 个（%3）拿到了锁</translation>
    </message>
    <message>
        <source>%1 narrowly missed its threshold of %2</source>
        <translation>%1 以微小差距未达到阈值 %2</translation>
    </message>
    <message>
        <source>%1 was %2 against a threshold of %3</source>
        <translation>%1 为 %2，阈值为 %3</translation>
    </message>
    <message>
        <source>from none</source>
        <translation>原为零</translation>
    </message>
    <message>
        <source>×%1</source>
        <translation>×%1</translation>
    </message>
    <message>
        <source>+%1 %</source>
        <translation>+%1%</translation>
    </message>
    <message>
        <source>−%1 %</source>
        <translation>−%1%</translation>
    </message>
    <message>
        <source>from %1 to %2</source>
        <translation>从 %1 变为 %2</translation>
    </message>
    <message>
        <source>from %1 to %2 (%3)</source>
        <translation>从 %1 变为 %2（%3）</translation>
    </message>
    <message>
        <source>From A (%1) to B (%2), throughput went %3 and the p99 wait %4.</source>
        <translation>从 A（%1）到 B（%2），吞吐量%3，p99 等待时间%4。</translation>
    </message>
    <message>
        <source>A</source>
        <translation>A</translation>
    </message>
    <message>
        <source>B</source>
        <translation>B</translation>
    </message>
    <message>
        <source>%1 (A) and %2 (B)</source>
        <translation>%1（A）与 %2（B）</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>配置项</translation>
    </message>
    <message>
        <source>Figure</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Measured for</source>
        <translation>测量时长</translation>
    </message>
    <message>
        <source>Acquisitions</source>
        <translation>加锁次数</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>Offered</source>
        <translation>请求速率</translation>
    </message>
    <message>
        <source>Wait p50</source>
        <translation>等待 p50</translation>
    </message>
    <message>
        <source>Wait p90</source>
        <translation>等待 p90</translation>
    </message>
    <message>
        <source>Wait p99</source>
        <translation>等待 p99</translation>
    </message>
    <message>
        <source>Wait p99.9</source>
        <translation>等待 p99.9</translation>
    </message>
    <message>
        <source>Wait max</source>
        <translation>最长等待</translation>
    </message>
    <message>
        <source>Unfinished</source>
        <translation>未完成</translation>
    </message>
    <message>
        <source>Timeouts</source>
        <translation>超时</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Rollbacks</source>
        <translation>回滚</translation>
    </message>
    <message>
        <source>Renewals</source>
        <translation>续期</translation>
    </message>
    <message>
        <source>Renewal lateness p99</source>
        <translation>续期延迟 p99</translation>
    </message>
    <message>
        <source>Least lease left</source>
        <translation>最短剩余租约</translation>
    </message>
    <message>
        <source>Leases lost</source>
        <translation>租约丢失</translation>
    </message>
    <message>
        <source>Violations</source>
        <translation>互斥违规</translation>
    </message>
    <message>
        <source>Lost updates</source>
        <translation>更新丢失</translation>
    </message>
    <message>
        <source>Tokens out of order</source>
        <translation>令牌乱序</translation>
    </message>
    <message>
        <source>Starved</source>
        <translation>饥饿</translation>
    </message>
    <message>
        <source>Wait cycles</source>
        <translation>循环等待</translation>
    </message>
    <message>
        <source>Locks left</source>
        <translation>遗留的锁</translation>
    </message>
    <message>
        <source>Stale writes refused</source>
        <translation>被拒的过时写入</translation>
    </message>
    <message>
        <source>Failovers</source>
        <translation>故障转移</translation>
    </message>
    <message>
        <source>Time blocked</source>
        <translation>阻塞时间占比</translation>
    </message>
    <message>
        <source>Server CPU</source>
        <translation>服务器 CPU</translation>
    </message>
    <message>
        <source>Generator CPU</source>
        <translation>施压端 CPU</translation>
    </message>
    <message>
        <source>Generator lag p99</source>
        <translation>施压端滞后 p99</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>First error</source>
        <translation>首个错误</translation>
    </message>
    <message>
        <source>met: %1 against %2</source>
        <translation>达标：%1，阈值 %2</translation>
    </message>
    <message>
        <source>missed: %1 against %2</source>
        <translation>未达标：%1，阈值 %2</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>组</translation>
    </message>
    <message>
        <source>Hold p50</source>
        <translation>持有 p50</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 和另外 %2 个持有者</translation>
    </message>
    <message>
        <source>a holder in another shard</source>
        <translation>另一分片中的持有者</translation>
    </message>
    <message>
        <source>another holder</source>
        <translation>另一个持有者</translation>
    </message>
    <message>
        <source>At %1, after a force-release, %2 entered “%3” with %4 still inside.</source>
        <translation>%1 时，在一次强制释放之后，%2 进入了“%3”，而 %4 仍在其中。</translation>
    </message>
    <message>
        <source>At %1, %2 entered “%3” with %4 still inside.</source>
        <translation>%1 时，%2 进入了“%3”，而 %4 仍在其中。</translation>
    </message>
    <message>
        <source>%1 had “%2” and wanted “%3”</source>
        <translation>%1 持有“%2”并等待“%3”</translation>
    </message>
    <message>
        <source>and so on, through %1 locks</source>
        <translation>依此类推，共涉及 %1 把锁</translation>
    </message>
    <message>
        <source>From %1: %2.</source>
        <translation>从 %1 起：%2。</translation>
    </message>
    <message>
        <source>From %1, for %2: %3.</source>
        <translation>从 %1 起，持续 %2：%3。</translation>
    </message>
    <message>
        <source>At %1, %2 wrote the stock that “%3” guards, and undid %4.</source>
        <translation>%1 时，%2 写入了“%3”保护的库存，覆盖了%4。</translation>
    </message>
    <message>
        <source>another holder’s sale</source>
        <translation>另一个持有者的一笔销售</translation>
    </message>
    <message>
        <source>%1 sales of other holders</source>
        <translation>其他持有者的 %1 笔销售</translation>
    </message>
    <message>
        <source>At %1, %2 got the token %3 for “%4”, although %5 had been issued already.</source>
        <translation>%1 时，%2 拿到了“%4”的令牌 %3，而此前已发出过 %5。</translation>
    </message>
    <message>
        <source>By %1, %2 no longer had “%3”, which it had not released.</source>
        <translation>到 %1 时，%2 已不再持有“%3”，但它并未释放。</translation>
    </message>
    <message>
        <source>“%1” was still held after the run.</source>
        <translation>运行结束后，“%1”仍被持有。</translation>
    </message>
    <message>
        <source>At %1, %2 left without releasing “%3”, which was still held after the run.</source>
        <translation>%1 时，%2 未释放“%3”就离开了，运行结束后该锁仍被持有。</translation>
    </message>
    <message>
        <source>Around %1, %2 waited %3 for “%4”, while others got it %5 times.</source>
        <translation>%1 前后，%2 为“%4”等了 %3，其间别人拿到了 %5 次。</translation>
    </message>
    <message>
        <source>Overlapping holders</source>
        <translation>持有者重叠</translation>
    </message>
    <message>
        <source>Lost update</source>
        <translation>更新丢失</translation>
    </message>
    <message>
        <source>Token out of order</source>
        <translation>令牌乱序</translation>
    </message>
    <message>
        <source>Lost lease</source>
        <translation>租约丢失</translation>
    </message>
    <message>
        <source>Leaked lock</source>
        <translation>锁泄漏</translation>
    </message>
    <message>
        <source>Starvation</source>
        <translation>饥饿</translation>
    </message>
    <message>
        <source>Wait cycle</source>
        <translation>循环等待</translation>
    </message>
    <message>
        <source>%1 A later write brought sales back, so fewer are missing in the end.</source>
        <translation>%1之后的一次写入又找回了部分销售，因此最终丢失的较少。</translation>
    </message>
    <message>
        <source>Nothing was measured.</source>
        <translation>没有测到任何数据。</translation>
    </message>
    <message>
        <source>%1: </source>
        <translation>%1：</translation>
    </message>
    <message>
        <source>Met</source>
        <translation>达标</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Locks</source>
        <translation>锁</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>各组</translation>
    </message>
    <message>
        <source>Figures</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>The scenario’s file, with its seed</source>
        <translation>场景文件（含随机种子）</translation>
    </message>
    <message>
        <source>Over time</source>
        <translation>随时间的变化</translation>
    </message>
    <message>
        <source>All waits</source>
        <translation>全部等待</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>检查项</translation>
    </message>
    <message>
        <source>Scenario</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>Load test</source>
        <translation>压测</translation>
    </message>
    <message>
        <source>Against %1</source>
        <translation>随 %1 的变化</translation>
    </message>
    <message>
        <source>Each step over time</source>
        <translation>各档随时间的变化</translation>
    </message>
    <message>
        <source>Scenario of the first step</source>
        <translation>第一档的场景</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>梯度压测</translation>
    </message>
    <message>
        <source>Both ran the same scenario.</source>
        <translation>两次运行的场景相同。</translation>
    </message>
    <message>
        <source>What differs</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>B, with A behind it</source>
        <translation>B（以 A 为背景）</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>%1 – lockscope</source>
        <translation>%1 – lockscope</translation>
    </message>
    <message>
        <source>Made by lockscope %1</source>
        <translation>由 lockscope %1 生成</translation>
    </message>
    <message>
        <source>en</source>
        <comment>the code of this language, for HTML</comment>
        <translation>zh-CN</translation>
    </message>
    <message>
        <source>%1 (right)</source>
        <translation>%1（右轴）</translation>
    </message>
    <message>
        <source>This sweep was saved by a newer version of lockscope.</source>
        <translation>此梯度压测由更新版本的 lockscope 保存。</translation>
    </message>
    <message>
        <source>This sweep’s “version”, “values” or “runs” are damaged.</source>
        <translation>此梯度压测的“version”、“values”或“runs”已损坏。</translation>
    </message>
    <message>
        <source>Run %1: %2</source>
        <translation>第 %1 次运行：%2</translation>
    </message>
    <message>
        <source>a whole number from 0 to %1</source>
        <translation>介于 0 和 %1 之间的整数</translation>
    </message>
    <message>
        <source>a number from 0 to %1</source>
        <translation>介于 0 和 %1 之间的数字</translation>
    </message>
    <message>
        <source>“%1” must be %2.</source>
        <translation>“%1”必须是%2。</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>布尔值 true 或 false</translation>
    </message>
    <message>
        <source>a text of up to %1 characters</source>
        <translation>不超过 %1 个字符的文本</translation>
    </message>
    <message>
        <source>a list of up to %1</source>
        <translation>不超过 %1 项的列表</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>以下之一：%1</translation>
    </message>
    <message>
        <source>a histogram: ascending bins below %1, each with a count</source>
        <translation>直方图：小于 %1 的分桶按升序排列，各带一个计数</translation>
    </message>
    <message>
        <source>the numbers of a group, a client and a thread</source>
        <translation>组、客户端和线程的编号</translation>
    </message>
    <message>
        <source>a shard whose index is below its count</source>
        <translation>编号小于分片总数的分片</translation>
    </message>
    <message>
        <source>shares from 0 to 1</source>
        <translation>介于 0 和 1 之间的占比</translation>
    </message>
    <message>
        <source>a finding that names its locks and contenders</source>
        <translation>指明了锁和竞争者的问题记录</translation>
    </message>
    <message>
        <source>In a wait cycle for %1.</source>
        <translation>陷入循环等待 %1。</translation>
    </message>
    <message>
        <source>%1 holds in %2, which took %3 in all.</source>
        <translation>%2 内持有 %1 次，共计 %3。</translation>
    </message>
    <message>
        <source>%1 waited for %2.</source>
        <translation>%1 等待了 %2。</translation>
    </message>
    <message>
        <source>%1 kept it for %2 while waiting for another member.</source>
        <translation>%1 在等待另一把成员锁期间占用了它 %2。</translation>
    </message>
    <message>
        <source>%1 read for %2.</source>
        <translation>%1 读了 %2。</translation>
    </message>
    <message>
        <source>%1 held it for %2.</source>
        <translation>%1 持有了 %2。</translation>
    </message>
    <message>
        <source>Holders overlapped.</source>
        <translation>持有者发生重叠。</translation>
    </message>
    <message>
        <source>token %1</source>
        <translation>令牌 %1</translation>
    </message>
    <message>
        <source>Ownership</source>
        <translation>持有情况</translation>
    </message>
    <message>
        <source>The contenders involved</source>
        <translation>涉及的竞争者</translation>
    </message>
    <message>
        <source>%1 · %2</source>
        <translation>%1 · %2</translation>
    </message>
    <message>
        <source>Acquisition latency</source>
        <translation>加锁延迟</translation>
    </message>
    <message>
        <source>p50</source>
        <translation>p50</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Per second</source>
        <translation>每秒</translation>
    </message>
    <message>
        <source>Watchdog renewals</source>
        <translation>看门狗续期</translation>
    </message>
    <message>
        <source>Shortest TTL</source>
        <translation>最短 TTL</translation>
    </message>
    <message>
        <source>Longest TTL</source>
        <translation>最长 TTL</translation>
    </message>
    <message>
        <source>Waiters</source>
        <translation>等待者</translation>
    </message>
    <message>
        <source>For a lock or a thread</source>
        <translation>等待锁或线程</translation>
    </message>
    <message>
        <source>Renewal lateness</source>
        <translation>续期延迟</translation>
    </message>
    <message>
        <source>Late by</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Lease left</source>
        <translation>剩余租约</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Worst</source>
        <translation>最差</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待时间</translation>
    </message>
    <message>
        <source>p50 limit</source>
        <translation>p50 上限</translation>
    </message>
    <message>
        <source>p90 limit</source>
        <translation>p90 上限</translation>
    </message>
    <message>
        <source>p99 limit</source>
        <translation>p99 上限</translation>
    </message>
    <message>
        <source>max limit</source>
        <translation>最大值上限</translation>
    </message>
    <message>
        <source>Minimum</source>
        <translation>下限</translation>
    </message>
    <message>
        <source>Warm-up ends</source>
        <translation>预热结束</translation>
    </message>
    <message>
        <source>Latency distribution</source>
        <translation>延迟分布</translation>
    </message>
    <message>
        <source>Percentile</source>
        <translation>百分位</translation>
    </message>
    <message>
        <source>Hottest keys</source>
        <translation>热点键排行</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>%1 granted · mean wait %2 · held for %3</source>
        <translation>成功 %1 次 · 平均等待 %2 · 共持有 %3</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>at up to %1</source>
        <translation>速率最高 %1</translation>
    </message>
    <message>
        <source>as fast as the locks and the server allow</source>
        <translation>速率只受锁和服务器的限制</translation>
    </message>
    <message>
        <source>%1 in %2 will take locks for %3, %4.</source>
        <translation>%2中的 %1将持续加锁 %3，%4。</translation>
    </message>
    <message>
        <source>One contender</source>
        <translation>1 个竞争者</translation>
    </message>
    <message>
        <source>%1 contenders</source>
        <translation>%1 个竞争者</translation>
    </message>
    <message>
        <source>one client</source>
        <translation>1 个客户端</translation>
    </message>
    <message>
        <source>%1 clients</source>
        <translation>%1 个客户端</translation>
    </message>
    <message>
        <source>%1 from threads (%2 ÷ %3)</source>
        <translation>按线程数为 %1（%2 ÷ %3）</translation>
    </message>
    <message>
        <source>1 ÷ %1</source>
        <translation>1 ÷ %1</translation>
    </message>
    <message>
        <source>%1 on the hottest key (%2)</source>
        <translation>按最热的键为 %1（%2）</translation>
    </message>
    <message>
        <source>%1 ÷ its share of %2</source>
        <translation>%1 ÷ 其占比 %2</translation>
    </message>
    <message>
        <source>none but the server’s speed.</source>
        <translation>只取决于服务器的速度。</translation>
    </message>
    <message>
        <source>%1. It cannot carry the %2 asked for.</source>
        <translation>%1。无法承载所要求的 %2。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>%1 is not a sandbox, and its other users will feel this load.</source>
        <translation>%1 不是沙箱，它的其他使用者会受到这些负载的影响。</translation>
    </message>
    <message>
        <source>Every lock’s name starts with “%1”, and every key expires even if this program is killed.</source>
        <translation>所有锁名都以“%1”开头；即使本程序被终止，所有键也都会过期。</translation>
    </message>
    <message>
        <source>The run stops by itself if the server’s latency stays above %1 for %2.</source>
        <translation>如果服务器延迟高于 %1 达 %2，压测会自行停止。</translation>
    </message>
    <message>
        <source>Redisson (predicts Java services)</source>
        <translation>Redisson（预测 Java 服务）</translation>
    </message>
    <message>
        <source>Native (this C++ library)</source>
        <translation>原生（本 C++ 库）</translation>
    </message>
    <message>
        <source>%1 goes from %2 to %3 in %4 runs. %5</source>
        <translation>%1 从 %2 变到 %3，共运行 %4 次。%5</translation>
    </message>
    <message>
        <source>Ceilings: %1</source>
        <translation>理论上限：%1</translation>
    </message>
    <message>
        <source>Ceilings of %1 alone: %2</source>
        <translation>“%1”单独运行的理论上限：%2</translation>
    </message>
    <message>
        <source>This is not a result, which is the JSON file that --out saves.</source>
        <translation>这不是结果文件。结果是 --out 保存的 JSON 文件。</translation>
    </message>
    <message>
        <source>This result is cut short or damaged: %1 in line %2.</source>
        <translation>此结果不完整或已损坏：第 %2 行，%1。</translation>
    </message>
    <message>
        <source>%1 holds a sweep, not one run.</source>
        <translation>%1 中是一次梯度压测，而不是单次运行。</translation>
    </message>
    <message>
        <source>Its groups are not those of its scenario.</source>
        <translation>其中的组与其场景不符。</translation>
    </message>
    <message>
        <source>It names a contender that its scenario does not have.</source>
        <translation>其中提到了场景中没有的竞争者。</translation>
    </message>
    <message>
        <source>Its timeline is out of order.</source>
        <translation>其时间线顺序错乱。</translation>
    </message>
    <message>
        <source>It is said to have passed, yet has a violation.</source>
        <translation>它标为通过，却有互斥违规。</translation>
    </message>
    <message>
        <source>This result is damaged. %1</source>
        <translation>此结果已损坏。%1</translation>
    </message>
    <message>
        <source>This result has version %1 of the format, and this lockscope reads up to version %2. Open it with a newer lockscope.</source>
        <translation>此结果的格式版本为 %1，而此版本的 lockscope 最高只能读取版本 %2。请用更新版本的 lockscope 打开。</translation>
    </message>
    <message>
        <source>This is not the result of a load test.</source>
        <translation>这不是压测的结果。</translation>
    </message>
    <message>
        <source>This has only the figures of a run, as --json prints them. Save the run with --out.</source>
        <translation>这里只有 --json 输出的指标。请用 --out 保存完整的运行结果。</translation>
    </message>
    <message>
        <source>Its scenario cannot be read: %1</source>
        <translation>无法读取其场景：%1</translation>
    </message>
    <message>
        <source>carried the %1 offered with a p99 wait of %2</source>
        <translation>承载了 %1 的全部请求，p99 等待时间为 %2</translation>
    </message>
    <message>
        <source>%1, limited only by that rate</source>
        <translation>%1，仅受该速率限制</translation>
    </message>
    <message>
        <source>%1, with no one limit standing out</source>
        <translation>%1，没有明显的瓶颈</translation>
    </message>
    <message>
        <source>The run could not start: %1</source>
        <translation>运行未能开始：%1</translation>
    </message>
    <message>
        <source>The run broke off after %1: %2</source>
        <translation>运行在 %1 后中断：%2</translation>
    </message>
    <message>
        <source>Stopped before anything was measured.</source>
        <translation>尚未测到任何数据就已停止。</translation>
    </message>
    <message>
        <source>Failed: %1; %2.</source>
        <translation>失败：%1；%2。</translation>
    </message>
    <message>
        <source>single server</source>
        <translation>单机</translation>
    </message>
    <message>
        <source>Sentinel</source>
        <translation>哨兵</translation>
    </message>
    <message>
        <source>cluster</source>
        <translation>集群</translation>
    </message>
    <message>
        <source>RedLock nodes</source>
        <translation>红锁节点</translation>
    </message>
    <message>
        <source>Unnamed scenario</source>
        <translation>未命名场景</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Broke off</source>
        <translation>已中断</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Waiting for the other shards…</source>
        <translation>正在等待其他分片…</translation>
    </message>
    <message>
        <source>Warming up, %1 of %2.</source>
        <translation>正在预热，%1 / %2。</translation>
    </message>
    <message>
        <source>Running, %1 of %2: %3.</source>
        <translation>正在运行，%1 / %2：%3。</translation>
    </message>
    <message>
        <source>Cleaning up…</source>
        <translation>正在清理…</translation>
    </message>
    <message>
        <source>The locking is unsafe: %1.</source>
        <translation>加锁方式不安全：%1。</translation>
    </message>
    <message>
        <source>Exclusion was violated: %1.</source>
        <translation>互斥被破坏：%1。</translation>
    </message>
    <message>
        <source>Exclusion held: %1.</source>
        <translation>互斥成立：%1。</translation>
    </message>
    <message>
        <source>No acquisition has been checked.</source>
        <translation>尚未校验任何一次加锁。</translation>
    </message>
    <message>
        <source>Exclusion held: no holders overlapped, and no lease was lost.</source>
        <translation>互斥成立：持有者没有重叠，租约也没有丢失。</translation>
    </message>
    <message>
        <source>0 ms</source>
        <translation>0 ms</translation>
    </message>
    <message>
        <source>Round trip: %1 to %2 added</source>
        <translation>附加往返时延：%1 到 %2</translation>
    </message>
    <message>
        <source>Round trip: %1 added</source>
        <translation>附加往返时延：%1</translation>
    </message>
    <message>
        <source>Topology: %1</source>
        <translation>拓扑：%1</translation>
    </message>
    <message>
        <source>Only shard %1/%2</source>
        <translation>仅分片 %1/%2</translation>
    </message>
    <message>
        <source>One shard</source>
        <translation>1 个分片</translation>
    </message>
    <message>
        <source>%1 shards</source>
        <translation>%1 个分片</translation>
    </message>
    <message>
        <source>at %1, %2</source>
        <translation>取 %1 时，%2</translation>
    </message>
    <message>
        <source>The locking is unsafe: at %1, %2</source>
        <translation>加锁方式不安全：%1 时，%2</translation>
    </message>
    <message>
        <source>No value of %1 passes: %2</source>
        <translation>%1 的所有取值均未通过：%2</translation>
    </message>
    <message>
        <source>The highest value that passes is %1, which %2</source>
        <translation>能通过的最高取值是 %1，此时%2</translation>
    </message>
    <message>
        <source>%1; %2</source>
        <translation>%1；%2</translation>
    </message>
    <message>
        <source>%1; nothing higher was tried</source>
        <translation>%1；未尝试更高的取值</translation>
    </message>
    <message>
        <source>%1; but the lower %2 fails</source>
        <translation>%1；但更低的 %2 未通过</translation>
    </message>
    <message>
        <source>Highest that passes</source>
        <translation>能通过的最高值</translation>
    </message>
    <message>
        <source>%1 = %2</source>
        <translation>%1 = %2</translation>
    </message>
    <message>
        <source>Step %1 of %2 (%3)</source>
        <translation>第 %1 档，共 %2 档（%3）</translation>
    </message>
    <message>
        <source>%1; at %2 the sweep broke off: %3</source>
        <translation>%1；梯度压测在取 %2 时中断：%3</translation>
    </message>
    <message>
        <source>%1; then the sweep was stopped.</source>
        <translation>%1；随后梯度压测被停止。</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Limited by</source>
        <translation>瓶颈</translation>
    </message>
    <message>
        <source>MultiLocks that waited for each other</source>
        <translation>联锁互相等待</translation>
    </message>
    <message>
        <source>waiting for the lock “%1”</source>
        <translation>等待锁“%1”</translation>
    </message>
    <message>
        <source>waiting for locks</source>
        <translation>等待锁</translation>
    </message>
    <message>
        <source>no holders overlapped</source>
        <translation>持有者没有重叠</translation>
    </message>
    <message>
        <source>holders overlapped once</source>
        <translation>持有者重叠了 1 次</translation>
    </message>
    <message>
        <source>holders overlapped %1 times</source>
        <translation>持有者重叠了 %1 次</translation>
    </message>
    <message>
        <source>holders overlapped once, after a force-release</source>
        <translation>持有者重叠了 1 次，发生在强制释放之后</translation>
    </message>
    <message>
        <source>holders overlapped %1 times, all after a force-release</source>
        <translation>持有者重叠了 %1 次，都发生在强制释放之后</translation>
    </message>
    <message>
        <source>holders overlapped %1 times, %2 of them after a force-release</source>
        <translation>持有者重叠了 %1 次，其中 %2 次发生在强制释放之后</translation>
    </message>
    <message>
        <source>acquired %1 with a p99 wait of %2</source>
        <translation>加锁速率为 %1，p99 等待时间为 %2</translation>
    </message>
    <message>
        <source>acquired %1 with a p99 wait of %2 and %3</source>
        <translation>加锁速率为 %1，p99 等待时间为 %2，%3</translation>
    </message>
    <message>
        <source>one timeout</source>
        <translation>超时 1 次</translation>
    </message>
    <message>
        <source>%1 timeouts</source>
        <translation>超时 %1 次</translation>
    </message>
    <message>
        <source>the number of threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>the server’s latency</source>
        <translation>服务器延迟</translation>
    </message>
    <message>
        <source>a node that was down</source>
        <translation>宕机的节点</translation>
    </message>
    <message>
        <source>the server’s processor</source>
        <translation>服务器 CPU</translation>
    </message>
    <message>
        <source>the load generator itself</source>
        <translation>施压端自身</translation>
    </message>
    <message>
        <source>%1, limited by %2</source>
        <translation>%1，瓶颈在于%2</translation>
    </message>
    <message>
        <source>no update was lost</source>
        <translation>没有更新丢失</translation>
    </message>
    <message>
        <source>one update was lost</source>
        <translation>丢失了 1 次更新</translation>
    </message>
    <message>
        <source>%1 updates were lost</source>
        <translation>丢失了 %1 次更新</translation>
    </message>
    <message>
        <source>fencing tokens came in order</source>
        <translation>栅栏令牌顺序正确</translation>
    </message>
    <message>
        <source>one fencing token came out of order</source>
        <translation>有 1 个栅栏令牌乱序</translation>
    </message>
    <message>
        <source>%1 fencing tokens came out of order</source>
        <translation>有 %1 个栅栏令牌乱序</translation>
    </message>
    <message>
        <source>one lease was lost</source>
        <translation>丢失了 1 个租约</translation>
    </message>
    <message>
        <source>%1 leases were lost</source>
        <translation>丢失了 %1 个租约</translation>
    </message>
    <message>
        <source>one lock was left held</source>
        <translation>有 1 把锁未释放</translation>
    </message>
    <message>
        <source>%1 locks were left held</source>
        <translation>有 %1 把锁未释放</translation>
    </message>
    <message>
        <source>one waiter starved</source>
        <translation>有 1 个等待者发生饥饿</translation>
    </message>
    <message>
        <source>waiters starved %1 times</source>
        <translation>等待者发生了 %1 次饥饿</translation>
    </message>
    <message>
        <source>there was one wait cycle</source>
        <translation>出现了 1 次循环等待</translation>
    </message>
    <message>
        <source>there were %1 wait cycles</source>
        <translation>出现了 %1 次循环等待</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Crash</source>
        <translation>崩溃</translation>
    </message>
    <message>
        <source>Unlock forgotten</source>
        <translation>忘记解锁</translation>
    </message>
    <message>
        <source>Link cut</source>
        <translation>链路切断</translation>
    </message>
    <message>
        <source>Link delayed</source>
        <translation>链路延迟</translation>
    </message>
    <message>
        <source>Node stopped</source>
        <translation>节点停止</translation>
    </message>
    <message>
        <source>Node restarted</source>
        <translation>节点重启</translation>
    </message>
    <message>
        <source>Failover forced</source>
        <translation>强制故障转移</translation>
    </message>
    <message>
        <source>Failover</source>
        <translation>故障转移</translation>
    </message>
    <message>
        <source>Lease lost</source>
        <translation>租约丢失</translation>
    </message>
    <message>
        <source>group %1</source>
        <translation>第 %1 组</translation>
    </message>
    <message>
        <source>%1 %</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>%1 has no replica left to fail over to.</source>
        <translation>%1 已没有可用于故障转移的从节点。</translation>
    </message>
    <message>
        <source>A holder’s process freezes, watchdog included, as under a debugger.</source>
        <translation>持有者的进程连同看门狗一起冻结，就像停在调试器断点上。</translation>
    </message>
    <message>
        <source>A holder’s process dies, and releases nothing.</source>
        <translation>持有者的进程崩溃，不释放任何锁。</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>忘记解锁</translation>
    </message>
    <message>
        <source>A holder forgets to unlock, and its watchdog goes on.</source>
        <translation>持有者忘记解锁，而看门狗继续续期。</translation>
    </message>
    <message>
        <source>Cut link</source>
        <translation>切断链路</translation>
    </message>
    <message>
        <source>A holder’s client loses its link, and works on.</source>
        <translation>持有者的客户端断开链路，但仍继续执行。</translation>
    </message>
    <message>
        <source>Slow link</source>
        <translation>链路变慢</translation>
    </message>
    <message>
        <source>A holder’s link gains delay and jitter.</source>
        <translation>持有者的链路增加延迟和抖动。</translation>
    </message>
    <message>
        <source>Stop node</source>
        <translation>停止节点</translation>
    </message>
    <message>
        <source>A node is killed.</source>
        <translation>杀死一个节点。</translation>
    </message>
    <message>
        <source>Restart</source>
        <translation>重启节点</translation>
    </message>
    <message>
        <source>A node is killed, and comes back empty.</source>
        <translation>杀死一个节点，重启后数据为空。</translation>
    </message>
    <message>
        <source>Fail over</source>
        <translation>故障转移</translation>
    </message>
    <message>
        <source>A primary is killed, and a replica that lacks its last writes takes over.</source>
        <translation>杀死主节点，由缺少最后几次写入的从节点接替。</translation>
    </message>
    <message>
        <source>Group %1</source>
        <translation>第 %1 组</translation>
    </message>
    <message>
        <source>Spin</source>
        <translation>自旋锁</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>读锁</translation>
    </message>
    <message>
        <source>Write</source>
        <translation>写锁</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Such as 500ms, 30s or 2m.</source>
        <translation>如 500ms、30s 或 2m。</translation>
    </message>
    <message>
        <source>Added round trip</source>
        <translation>附加往返时延</translation>
    </message>
    <message>
        <source>Added to each round trip, as a network would.</source>
        <translation>加在每次往返上，模拟网络时延。</translation>
    </message>
    <message>
        <source>Topology</source>
        <translation>拓扑</translation>
    </message>
    <message>
        <source>Of the sandbox. Any other server is taken as it is.</source>
        <translation>指沙箱的拓扑。其他服务器按实际情况使用。</translation>
    </message>
    <message>
        <source>Single</source>
        <translation>单机</translation>
    </message>
    <message>
        <source>Cluster</source>
        <translation>集群</translation>
    </message>
    <message>
        <source>RedLock</source>
        <translation>红锁</translation>
    </message>
    <message>
        <source>MultiLock</source>
        <translation>联锁</translation>
    </message>
    <message>
        <source>No lock</source>
        <translation>不加锁</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>锁</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>行为模式</translation>
    </message>
    <message>
        <source>How the clients wait, retry and order. Both keep Redisson&apos;s state in Redis.</source>
        <translation>客户端等待、重试和排序的方式。两种模式在 Redis 中保存的状态都与 Redisson 一致。</translation>
    </message>
    <message>
        <source>Clients</source>
        <translation>客户端数</translation>
    </message>
    <message>
        <source>Application processes, each with its own connections and watchdog.</source>
        <translation>应用进程，各有自己的连接和看门狗。</translation>
    </message>
    <message>
        <source>Threads each</source>
        <translation>每客户端线程数</translation>
    </message>
    <message>
        <source>Contenders in each client.</source>
        <translation>每个客户端中的竞争者。</translation>
    </message>
    <message>
        <source>Arrivals/s</source>
        <translation>每秒请求数</translation>
    </message>
    <message>
        <source>For the whole group, whether or not earlier ones are done.</source>
        <translation>整个组的到达速率，不论之前的请求是否完成。</translation>
    </message>
    <message>
        <source>Key pool</source>
        <translation>键池大小</translation>
    </message>
    <message>
        <source>How many names they contend for. &quot;own&quot; gives each contender its own.</source>
        <translation>竞争多少个锁名。填 &quot;own&quot; 则每个竞争者各用一个。</translation>
    </message>
    <message>
        <source>MultiLock size</source>
        <translation>联锁大小</translation>
    </message>
    <message>
        <source>Names in one MultiLock.</source>
        <translation>一个联锁包含的锁名数。</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>顺序</translation>
    </message>
    <message>
        <source>The order in which a MultiLock lists its names.</source>
        <translation>联锁中各锁名的排列顺序。</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>Sorted</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>Hold</source>
        <translation>持有时间</translation>
    </message>
    <message>
        <source>Think</source>
        <translation>思考时间</translation>
    </message>
    <message>
        <source>The pause before a contender tries again.</source>
        <translation>竞争者再次尝试前的停顿。</translation>
    </message>
    <message>
        <source>How long a contender waits before it gives up.</source>
        <translation>竞争者等待多久后放弃。</translation>
    </message>
    <message>
        <source>no limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Lease</source>
        <translation>租约</translation>
    </message>
    <message>
        <source>A fixed lease. It turns the watchdog off.</source>
        <translation>固定租约。设置后看门狗不再生效。</translation>
    </message>
    <message>
        <source>renewed</source>
        <translation>自动续期</translation>
    </message>
    <message>
        <source>Watchdog</source>
        <translation>看门狗</translation>
    </message>
    <message>
        <source>The lease that the watchdog keeps up, every third of it.</source>
        <translation>看门狗维持的租约，每过三分之一续期一次。</translation>
    </message>
    <message>
        <source>Group name</source>
        <translation>组名</translation>
    </message>
    <message>
        <source>First key</source>
        <translation>首个键</translation>
    </message>
    <message>
        <source>The other names count up from it. Groups with the same names contend.</source>
        <translation>其他锁名由此递增。锁名相同的组会互相竞争。</translation>
    </message>
    <message>
        <source>Members</source>
        <translation>成员锁</translation>
    </message>
    <message>
        <source>The kind of the locks in a MultiLock or RedLock.</source>
        <translation>联锁或红锁中各把锁的类型。</translation>
    </message>
    <message>
        <source>Ramp</source>
        <translation>速率爬坡</translation>
    </message>
    <message>
        <source>Moves the arrival rate: { to = 2000, over = &quot;10s&quot; }, or a list of those in square brackets.</source>
        <translation>逐步改变请求速率：{ to = 2000, over = &quot;10s&quot; }，或用方括号列出多段。</translation>
    </message>
    <message>
        <source>a steady rate</source>
        <translation>速率恒定</translation>
    </message>
    <message>
        <source>Spacing</source>
        <translation>间隔分布</translation>
    </message>
    <message>
        <source>Of the arrivals.</source>
        <translation>请求到达的间隔。</translation>
    </message>
    <message>
        <source>Poisson</source>
        <translation>泊松</translation>
    </message>
    <message>
        <source>Even</source>
        <translation>均匀</translation>
    </message>
    <message>
        <source>Start after</source>
        <translation>延后开始</translation>
    </message>
    <message>
        <source>The time before the group&apos;s first acquisition.</source>
        <translation>该组首次加锁前经过的时间。</translation>
    </message>
    <message>
        <source>Re-entries</source>
        <translation>重入次数</translation>
    </message>
    <message>
        <source>How often a holder takes its lock again while it holds it.</source>
        <translation>持有者在持有期间再加锁几次。</translation>
    </message>
    <message>
        <source>Fire every</source>
        <translation>触发周期</translation>
    </message>
    <message>
        <source>A scheduled job: it fires once in every client, this often.</source>
        <translation>定时任务：每隔这么久，在每个客户端中各触发一次。</translation>
    </message>
    <message>
        <source>no schedule</source>
        <translation>不定时</translation>
    </message>
    <message>
        <source>How late each client fires.</source>
        <translation>各客户端晚多久触发。</translation>
    </message>
    <message>
        <source>Fault</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>At</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>From the start of the run, warm-up included.</source>
        <translation>从运行开始算起，包括预热。</translation>
    </message>
    <message>
        <source>For</source>
        <translation>持续</translation>
    </message>
    <message>
        <source>Until the client, link or node is back.</source>
        <translation>直到客户端、链路或节点恢复。</translation>
    </message>
    <message>
        <source>Repeat every</source>
        <translation>重复间隔</translation>
    </message>
    <message>
        <source>once</source>
        <translation>仅一次</translation>
    </message>
    <message>
        <source>From its time on, it waits for one of the group&apos;s contenders to get this far.</source>
        <translation>到达设定时刻后，等该组的某个竞争者执行到这一步再触发。</translation>
    </message>
    <message>
        <source>As soon as it can</source>
        <translation>尽快</translation>
    </message>
    <message>
        <source>Just after an acquisition</source>
        <translation>刚加锁之后</translation>
    </message>
    <message>
        <source>Just before an unlock</source>
        <translation>即将解锁之前</translation>
    </message>
    <message>
        <source>Just after a release</source>
        <translation>刚释放之后</translation>
    </message>
    <message>
        <source>Delay</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Added to each round trip.</source>
        <translation>加在每次往返上。</translation>
    </message>
    <message>
        <source>Jitter</source>
        <translation>抖动</translation>
    </message>
    <message>
        <source>From nothing up to this much more.</source>
        <translation>再随机增加零到这么多。</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>A primary, counted from 0.</source>
        <translation>主节点的编号，从 0 开始。</translation>
    </message>
    <message>
        <source>first key&apos;s</source>
        <translation>首个键所在</translation>
    </message>
    <message>
        <source>any</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Longest p50 wait</source>
        <translation>p50 等待上限</translation>
    </message>
    <message>
        <source>Longest p90 wait</source>
        <translation>p90 等待上限</translation>
    </message>
    <message>
        <source>Longest p99 wait</source>
        <translation>p99 等待上限</translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation>最长等待上限</translation>
    </message>
    <message>
        <source>Warm-up</source>
        <translation>预热</translation>
    </message>
    <message>
        <source>Run first, and not counted.</source>
        <translation>先运行一段，不计入结果。</translation>
    </message>
    <message>
        <source>Fixes every random choice.</source>
        <translation>固定所有随机选择。</translation>
    </message>
    <message>
        <source>Scenario name</source>
        <translation>场景名称</translation>
    </message>
    <message>
        <source>Answers slower than</source>
        <translation>响应慢于</translation>
    </message>
    <message>
        <source>For as long as</source>
        <translation>且持续</translation>
    </message>
    <message>
        <source>Figures at %1. %2</source>
        <translation>%1 时的指标。%2</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>On %1.</source>
        <translation>位于 %1。</translation>
    </message>
    <message>
        <source>Releases</source>
        <translation>释放速率</translation>
    </message>
    <message>
        <source>Releases since it became hot.</source>
        <translation>变热以来的释放次数。</translation>
    </message>
    <message>
        <source>Holders in the last %1 (a sample)</source>
        <translation>最近 %1 内的持有者（采样）</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>By %1 on %2: %3</source>
        <translation>%1 在 %2 上操作：%3</translation>
    </message>
    <message>
        <source>The key held, with %1 left:</source>
        <translation>键当时的内容（剩余 %1）：</translation>
    </message>
    <message>
        <source>The key held, with no expiry:</source>
        <translation>键当时的内容（永不过期）：</translation>
    </message>
    <message>
        <source>All servers</source>
        <translation>所有服务器</translation>
    </message>
    <message>
        <source>Show older</source>
        <translation>显示更早的</translation>
    </message>
    <message>
        <source>The latest %1, newest first.</source>
        <translation>最近 %1 条，最新的在前。</translation>
    </message>
    <message>
        <source>%1 in all, newest first.</source>
        <translation>共 %1 条，最新的在前。</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Exported to %1</source>
        <translation>已导出到 %1</translation>
    </message>
    <message>
        <source>&amp;Release Lock…</source>
        <translation>释放锁(&amp;R)…</translation>
    </message>
    <message>
        <source>Release…</source>
        <translation>释放…</translation>
    </message>
    <message>
        <source>Remove &amp;Waiter…</source>
        <translation>移除等待者(&amp;W)…</translation>
    </message>
    <message>
        <source>Remove waiter…</source>
        <translation>移除等待者…</translation>
    </message>
    <message>
        <source>Wa&amp;ke Waiters…</source>
        <translation>唤醒等待者(&amp;K)…</translation>
    </message>
    <message>
        <source>Wake waiters…</source>
        <translation>唤醒等待者…</translation>
    </message>
    <message>
        <source>Release &amp;All of the Client&apos;s Locks…</source>
        <translation>释放该客户端的所有锁(&amp;A)…</translation>
    </message>
    <message>
        <source>Release all…</source>
        <translation>全部释放…</translation>
    </message>
    <message>
        <source>Give the Client a &amp;Nickname…</source>
        <translation>为客户端设置别名(&amp;N)…</translation>
    </message>
    <message>
        <source>Give the client a nickname</source>
        <translation>为客户端设置别名</translation>
    </message>
    <message>
        <source>&amp;Treat Keys as Locks…</source>
        <translation>将键视为锁(&amp;T)…</translation>
    </message>
    <message>
        <source>Copy Na&amp;me</source>
        <translation>复制名称(&amp;M)</translation>
    </message>
    <message>
        <source>Copy the name</source>
        <translation>复制名称</translation>
    </message>
    <message>
        <source>Copy &amp;Owner</source>
        <translation>复制所有者(&amp;O)</translation>
    </message>
    <message>
        <source>Copy the owner</source>
        <translation>复制所有者</translation>
    </message>
    <message>
        <source>Copy as &amp;Incident Note</source>
        <translation>复制为事故记录(&amp;I)</translation>
    </message>
    <message>
        <source>Copy as a Markdown incident note</source>
        <translation>复制为 Markdown 事故记录</translation>
    </message>
    <message>
        <source>Guess</source>
        <translation>推测</translation>
    </message>
    <message>
        <source>Stale</source>
        <translation>已过时</translation>
    </message>
    <message>
        <source>The value that identifies its holder</source>
        <translation>用于标识持有者的值</translation>
    </message>
    <message>
        <source>Thread %1 · hold count %2</source>
        <translation>线程 %1 · 重入次数 %2</translation>
    </message>
    <message>
        <source>%1 in the queue</source>
        <translation>%1 个在排队</translation>
    </message>
    <message>
        <source>Nobody</source>
        <translation>无</translation>
    </message>
    <message>
        <source>no expiry</source>
        <translation>永不过期</translation>
    </message>
    <message>
        <source>… and %1 more</source>
        <translation>…还有 %1 项</translation>
    </message>
    <message>
        <source>%1 was written by a newer lockscope. It is left as it is, and the window&apos;s layout will not be remembered.</source>
        <translation>%1 由更新版本的 lockscope 写入。该文件不会被改动，窗口布局也不会被记住。</translation>
    </message>
    <message>
        <source>Inspect and load-test Redis distributed locks. Given no server, it opens on a private sandbox with sample locks.</source>
        <translation>查看 Redis 分布式锁并对其压测。未指定服务器时，将打开一个带有示例锁的私有沙箱。</translation>
    </message>
    <message>
        <source>lockscope: There is no display. Use lockscope-cli in a terminal.</source>
        <translation>lockscope：没有图形显示环境。请在终端中使用 lockscope-cli。</translation>
    </message>
    <message>
        <source>It must be a host&apos;s name or address, and nothing more.</source>
        <translation>只能是主机名或地址，不能带其他内容。</translation>
    </message>
    <message>
        <source>The lesson “%1” has no variant “%2”. Choose one of %3.</source>
        <translation>课程“%1”没有变体“%2”。请从以下各项中选择：%3。</translation>
    </message>
    <message>
        <source>“%1” is not a lesson. Those are %2.</source>
        <translation>“%1”不是课程。课程有：%2。</translation>
    </message>
    <message>
        <source>waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>wants %1</source>
        <translation>等 %1</translation>
    </message>
    <message>
        <source>works</source>
        <translation>处理业务</translation>
    </message>
    <message>
        <source>read %1</source>
        <translation>读到 %1</translation>
    </message>
    <message>
        <source>unlocks</source>
        <translation>解锁</translation>
    </message>
    <message>
        <source>crashed</source>
        <translation>已崩溃</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>slow</source>
        <translation>变慢</translation>
    </message>
    <message>
        <source>free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>held by %1</source>
        <translation>被 %1 持有</translation>
    </message>
    <message>
        <source>count %1</source>
        <translation>重入次数 %1</translation>
    </message>
    <message>
        <source>granted</source>
        <translation>加锁成功</translation>
    </message>
    <message>
        <source>Node %1: %2</source>
        <translation>节点 %1：%2</translation>
    </message>
    <message>
        <source>Node %1</source>
        <translation>节点 %1</translation>
    </message>
    <message>
        <source>Primary</source>
        <translation>主节点</translation>
    </message>
    <message>
        <source>Replica</source>
        <translation>从节点</translation>
    </message>
    <message>
        <source>another</source>
        <translation>别人</translation>
    </message>
    <message>
        <source>Stock %1 · Sold %2</source>
        <translation>库存 %1 · 已售 %2</translation>
    </message>
    <message>
        <source>Stuck</source>
        <translation>卡住</translation>
    </message>
    <message>
        <source>Wrong lock deleted</source>
        <translation>误删锁</translation>
    </message>
    <message>
        <source>Oversold by %1</source>
        <translation>超卖 %1 件</translation>
    </message>
    <message>
        <source>Stale write refused</source>
        <translation>过时写入被拒</translation>
    </message>
    <message>
        <source>Two holders</source>
        <translation>两个持有者</translation>
    </message>
    <message>
        <source>Stalled</source>
        <translation>停滞</translation>
    </message>
    <message>
        <source>Ran twice</source>
        <translation>执行两次</translation>
    </message>
    <message>
        <source>Safe</source>
        <translation>安全</translation>
    </message>
    <message>
        <source>Second run in one tick</source>
        <translation>同一周期内再次执行</translation>
    </message>
    <message>
        <source>Sold %1 of %2.</source>
        <translation>库存 %2 件，售出 %1 件。</translation>
    </message>
    <message>
        <source>Ticks: %1. Runs: %2.</source>
        <translation>%1 个周期，执行 %2 次。</translation>
    </message>
    <message>
        <source>The longest wait was %1.</source>
        <translation>最长等待了 %1。</translation>
    </message>
    <message>
        <source>The lesson was stopped before its end.</source>
        <translation>课程在结束前被停止。</translation>
    </message>
    <message>
        <source>The connection broke between WATCH and MULTI.</source>
        <translation>连接在 WATCH 和 MULTI 之间断开了。</translation>
    </message>
    <message>
        <source>Shards do not see each other&apos;s grants, so no group of theirs can have “follows”.</source>
        <translation>各分片看不到彼此的加锁，因此它们的组不能设置“follows”。</translation>
    </message>
    <message>
        <source>“%1” is neither a file nor a built-in scenario. Those are %2. The lessons are %3.</source>
        <translation>“%1”既不是文件，也不是内置场景。内置场景有：%2。课程有：%3。</translation>
    </message>
    <message>
        <source>A lock of the kind “%1” cannot be re-entered.</source>
        <translation>“%1”类型的锁不可重入。</translation>
    </message>
    <message>
        <source>A lock of the kind “%1” cannot have this “lease”. One of the kind “setnx” never expires.</source>
        <translation>“%1”类型的锁不能使用这个“lease”。“setnx”类型的锁永不过期。</translation>
    </message>
    <message>
        <source>“follows” must be the name of an earlier group.</source>
        <translation>“follows”必须是前面某个组的名称。</translation>
    </message>
    <message>
        <source>A group with “rate” or “every” keeps its own time, so it has no “follows”.</source>
        <translation>设置了“rate”或“every”的组有自己的节奏，不能再设置“follows”。</translation>
    </message>
    <message>
        <source>A failover needs replicas: set “topology” to replicated, sentinel or cluster.</source>
        <translation>故障转移需要从节点：请将“topology”设为 replicated、sentinel 或 cluster。</translation>
    </message>
    <message>
        <source>It is too late for a fault of the kind “%1” after “%2”.</source>
        <translation>在“%2”之后再发生“%1”类型的故障就太晚了。</translation>
    </message>
    <message>
        <source>“until” needs “after”.</source>
        <translation>“until”需要与“after”一起使用。</translation>
    </message>
    <message>
        <source>No work is done between the members of a MultiLock. Use a pause there.</source>
        <translation>获取联锁的各把成员锁之间不执行业务。此处请使用暂停。</translation>
    </message>
    <message>
        <source>MultiLocks in different orders stalled, with waits of up to %1: each kept some of its members and waited for one that another kept. That cannot happen if all take them in the same order.</source>
        <translation>顺序不一致的联锁陷入停滞，等待最长达 %1：每个联锁都占着部分成员锁，又在等别人占着的成员锁。只要都按同一顺序加锁，就不会出现这种情况。</translation>
    </message>
    <message>
        <source>MultiLocks in different orders stalled, with waits of up to %1. The likely cause is a wait cycle between shards, which the checker cannot see. There is none if all take their members in the same order.</source>
        <translation>顺序不一致的联锁陷入停滞，等待最长达 %1。原因很可能是分片之间的循环等待，校验器看不到这种情况。只要都按同一顺序获取成员锁，就不会出现循环等待。</translation>
    </message>
    <message>
        <source>contenders waited for %1 while nobody got in</source>
        <translation>竞争者等了 %1，其间没有人拿到锁</translation>
    </message>
    <message>
        <source>Oversold</source>
        <translation>超卖</translation>
    </message>
    <message>
        <source>Foreign releases</source>
        <translation>误删锁</translation>
    </message>
    <message>
        <source>At %1, %2 sold a unit that was not there. That took the stock that “%3” guards to −%4.</source>
        <translation>%1 时，%2 卖出了一件并不存在的商品，使“%3”保护的库存变成了 −%4。</translation>
    </message>
    <message>
        <source>At %1, %2 deleted “%3”, which by then belonged to %4.</source>
        <translation>%1 时，%2 删除了“%3”，而此时它已属于 %4。</translation>
    </message>
    <message>
        <source>Foreign release</source>
        <translation>误删锁</translation>
    </message>
    <message>
        <source>primary with replicas</source>
        <translation>主从复制</translation>
    </message>
    <message>
        <source>Hand-written lock</source>
        <translation>手写锁</translation>
    </message>
    <message>
        <source>nothing was oversold</source>
        <translation>没有超卖</translation>
    </message>
    <message>
        <source>one unit was oversold</source>
        <translation>超卖了 1 件</translation>
    </message>
    <message>
        <source>%1 units were oversold</source>
        <translation>超卖了 %1 件</translation>
    </message>
    <message>
        <source>nobody deleted another’s lock</source>
        <translation>没有人误删别人的锁</translation>
    </message>
    <message>
        <source>one release deleted another’s lock</source>
        <translation>有 1 次释放误删了别人的锁</translation>
    </message>
    <message>
        <source>%1 releases deleted another’s lock</source>
        <translation>有 %1 次释放误删了别人的锁</translation>
    </message>
    <message>
        <source>Slow work</source>
        <translation>业务变慢</translation>
    </message>
    <message>
        <source>Exception</source>
        <translation>抛出异常</translation>
    </message>
    <message>
        <source>Replicated</source>
        <translation>主从复制</translation>
    </message>
    <message>
        <source>Local mutex</source>
        <translation>本地锁</translation>
    </message>
    <message>
        <source>SETNX, no finally</source>
        <translation>SETNX，无 finally</translation>
    </message>
    <message>
        <source>SETNX</source>
        <translation>SETNX</translation>
    </message>
    <message>
        <source>SETNX, EXPIRE</source>
        <translation>SETNX + EXPIRE</translation>
    </message>
    <message>
        <source>Losers call EXPIRE</source>
        <translation>失败方也 EXPIRE</translation>
    </message>
    <message>
        <source>SET NX PX</source>
        <translation>SET NX PX</translation>
    </message>
    <message>
        <source>GET, then DEL</source>
        <translation>先 GET 再 DEL</translation>
    </message>
    <message>
        <source>WATCH, MULTI</source>
        <translation>WATCH + MULTI</translation>
    </message>
    <message>
        <source>Lua release</source>
        <translation>Lua 释放</translation>
    </message>
    <message>
        <source>Reversed</source>
        <translation>倒序</translation>
    </message>
    <message>
        <source>Just after its first key is set</source>
        <translation>刚写入第一个键之后</translation>
    </message>
    <message>
        <source>Between the check and the delete</source>
        <translation>检查与删除之间</translation>
    </message>
    <message>
        <source>Stock</source>
        <translation>库存</translation>
    </message>
    <message>
        <source>How many units each lock guards.</source>
        <translation>每把锁保护多少件商品。</translation>
    </message>
    <message>
        <source>End a stall after</source>
        <translation>停滞多久后结束</translation>
    </message>
    <message>
        <source>The run fails when nobody has got in for this long.</source>
        <translation>如果这么久都没有人拿到锁，运行即为失败。</translation>
    </message>
    <message>
        <source>never</source>
        <translation>永不</translation>
    </message>
    <message>
        <source>CSV, for spreadsheets</source>
        <translation>CSV，用于电子表格</translation>
    </message>
    <message>
        <source>JSON</source>
        <translation>JSON</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>Follows</source>
        <translation>跟随</translation>
    </message>
    <message>
        <source>An earlier group&apos;s name. This one starts at its first grant.</source>
        <translation>前面某个组的名称。该组首次拿到锁时，本组才开始。</translation>
    </message>
    <message>
        <source>After this many, a client is done.</source>
        <translation>执行这么多轮之后，客户端即结束。</translation>
    </message>
    <message>
        <source>When a rival for the same lock gets this far.</source>
        <translation>当同一把锁的竞争者执行到这一步时。</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>从不</translation>
    </message>
    <message>
        <source>&amp;Play or Pause</source>
        <translation>播放或暂停(&amp;P)</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>&amp;Next</source>
        <translation>下一步(&amp;N)</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>上一步(&amp;B)</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Go to the &amp;Start</source>
        <translation>回到开头(&amp;S)</translation>
    </message>
    <message>
        <source>Go to the &amp;Outcome</source>
        <translation>跳到结果(&amp;O)</translation>
    </message>
    <message>
        <source>With the &amp;Fault</source>
        <translation>注入故障(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Try the Fix</source>
        <translation>试试改进方案(&amp;T)</translation>
    </message>
    <message>
        <source>Try the fix</source>
        <translation>试试改进方案</translation>
    </message>
    <message>
        <source>Other &amp;Variants…</source>
        <translation>其他变体(&amp;V)…</translation>
    </message>
    <message>
        <source>Variants</source>
        <translation>变体</translation>
    </message>
    <message>
        <source>All &amp;Lessons…</source>
        <translation>全部课程(&amp;L)…</translation>
    </message>
    <message>
        <source>All lessons</source>
        <translation>全部课程</translation>
    </message>
    <message>
        <source>&amp;Grid of Recipes and Faults</source>
        <translation>方案与故障对照表(&amp;G)</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>对照表</translation>
    </message>
    <message>
        <source>&amp;Run Again</source>
        <translation>重新运行(&amp;R)</translation>
    </message>
    <message>
        <source>Run again</source>
        <translation>重新运行</translation>
    </message>
    <message>
        <source>See Its &amp;Keys on the Locks Page</source>
        <translation>在“锁”页查看它的键(&amp;K)</translation>
    </message>
    <message>
        <source>See its keys</source>
        <translation>查看它的键</translation>
    </message>
    <message>
        <source>&amp;Close the Lesson</source>
        <translation>关闭课程(&amp;C)</translation>
    </message>
    <message>
        <source>Close the lesson</source>
        <translation>关闭课程</translation>
    </message>
    <message>
        <source>expired</source>
        <translation>已过期</translation>
    </message>
    <message>
        <source>deleted</source>
        <translation>被误删</translation>
    </message>
    <message>
        <source>lost</source>
        <translation>已丢失</translation>
    </message>
    <message>
        <source>down</source>
        <translation>已宕机</translation>
    </message>
    <message>
        <source>TTL %1 ms</source>
        <translation>TTL %1 ms</translation>
    </message>
    <message>
        <source>%1 ×%2</source>
        <translation>%1 ×%2</translation>
    </message>
    <message>
        <source>“take” is %1, but “keys” gives only %2.</source>
        <translation>“take”为 %1，但“keys”只提供了 %2 个名称。</translation>
    </message>
    <message>
        <source>its folder cannot be created</source>
        <translation>无法创建其所在文件夹</translation>
    </message>
    <message>
        <source>another program is writing to its folder</source>
        <translation>另一个程序正在写入其所在文件夹</translation>
    </message>
    <message>
        <source>It is larger than %1 KiB.</source>
        <translation>它超过了 %1 KiB。</translation>
    </message>
    <message>
        <source>It is larger than %1 MiB.</source>
        <translation>它超过了 %1 MiB。</translation>
    </message>
    <message>
        <source>It is not UTF-8 text. Save it as UTF-8.</source>
        <translation>它不是 UTF-8 文本。请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>It would be larger than 1 MiB.</source>
        <translation>它将超过 1 MiB。</translation>
    </message>
    <message>
        <source>It is not a regular file.</source>
        <translation>它不是普通文件。</translation>
    </message>
    <message>
        <source>Cannot read %1. %2</source>
        <translation>无法读取 %1。%2</translation>
    </message>
    <message>
        <source>%1 would be larger than %2 KiB.</source>
        <translation>%1 将超过 %2 KiB。</translation>
    </message>
    <message>
        <source>It is damaged at byte %2: %1.</source>
        <translation>它在第 %2 字节处已损坏：%1。</translation>
    </message>
    <message>
        <source>It lacks “version” or “clients”.</source>
        <translation>缺少“version”或“clients”。</translation>
    </message>
    <message>
        <source>Each entry of “clients” needs an id and a text.</source>
        <translation>“clients”中的每一项都需要 ID 和文本。</translation>
    </message>
    <message>
        <source>The nicknames in %1 cannot be used. %2</source>
        <translation>无法使用 %1 中的别名。%2</translation>
    </message>
    <message>
        <source>Shards do not see each other&apos;s grants, so their scenario cannot have “stall”.</source>
        <translation>分片看不到彼此的加锁，因此其场景不能设置“stall”。</translation>
    </message>
    <message>
        <source>The key of a sweep cannot have “=” in it.</source>
        <translation>梯度压测的配置项不能含有“=”。</translation>
    </message>
    <message>
        <source>It may have up to %1 dots.</source>
        <translation>最多只能有 %1 个点号。</translation>
    </message>
    <message>
        <source>Cannot start the command&apos;s supervisor: %1.</source>
        <translation>无法启动命令的监管进程：%1。</translation>
    </message>
    <message>
        <source>/proc is not mounted for this PID namespace</source>
        <translation>此 PID 命名空间未挂载 /proc</translation>
    </message>
    <message>
        <source>The server keeps getting commands too late.</source>
        <translation>命令到达服务器时总是已经过晚。</translation>
    </message>
    <message>
        <source>The client was closed while it held “%1”.</source>
        <translation>客户端在持有“%1”期间被关闭。</translation>
    </message>
    <message>
        <source>A lock client cannot be used after fork(). Make one in the child.</source>
        <translation>fork() 之后不能使用原有的锁客户端。请在子进程中新建一个。</translation>
    </message>
    <message>
        <source>A lock was used on another thread than its client&apos;s.</source>
        <translation>锁在其客户端所在线程之外的线程上被使用。</translation>
    </message>
    <message>
        <source>The lock client is closed.</source>
        <translation>锁客户端已关闭。</translation>
    </message>
    <message>
        <source>The server no longer has this hold of “%1”: it was force-released, deleted or evicted, or lost in a restart or a failover.</source>
        <translation>服务器上已没有对“%1”的这次持有：它已被强制释放、删除或驱逐，或在重启、故障转移中丢失。</translation>
    </message>
    <message>
        <source>The server was slow, or this process was paused.</source>
        <translation>服务器响应缓慢，或本进程曾被暂停。</translation>
    </message>
    <message>
        <source>The lease on “%1” could not be renewed in time. %2</source>
        <translation>“%1”的租约未能及时续期。%2</translation>
    </message>
    <message>
        <source>The thread that held “%1” ended, so the lock was released.</source>
        <translation>持有“%1”的线程已结束，因此锁已被释放。</translation>
    </message>
    <message>
        <source>The lease ran out.</source>
        <translation>租约已到期。</translation>
    </message>
    <message>
        <source>The primary changed before a replica could confirm.</source>
        <translation>副本确认之前主节点已变更。</translation>
    </message>
    <message>
        <source>The lease on “%1” ran out.</source>
        <translation>“%1”的租约已到期。</translation>
    </message>
    <message>
        <source>This works on a single lock. Use a member of the MultiLock or RedLock.</source>
        <translation>此操作只适用于单个锁。请使用 MultiLock 或 RedLock 的某个成员。</translation>
    </message>
    <message>
        <source>A lock runtime cannot be used after fork().</source>
        <translation>fork() 之后不能使用原有的锁运行时。</translation>
    </message>
    <message>
        <source>A failover from %1 to %2 is under way.</source>
        <translation>正在进行从 %1 到 %2 的故障转移。</translation>
    </message>
    <message>
        <source>Another call of its owner unlocked “%1”.</source>
        <translation>其持有者的另一次调用已解锁“%1”。</translation>
    </message>
    <message>
        <source>The guard no longer holds its lock.</source>
        <translation>该 guard 已不再持有锁。</translation>
    </message>
    <message>
        <source>lost in a restart; its holder may still be working</source>
        <translation>在重启中丢失；其持有者可能仍在工作</translation>
    </message>
    <message>
        <source>about %1</source>
        <translation>约 %1</translation>
    </message>
    <message>
        <source>Semaphore</source>
        <translation>信号量</translation>
    </message>
    <message>
        <source>Latch</source>
        <translation>闭锁</translation>
    </message>
    <message>
        <source>the server lost it in a restart, and its holder may still be working</source>
        <translation>服务器在重启中丢失了它，其持有者可能仍在工作</translation>
    </message>
    <message>
        <source>others</source>
        <translation>其他客户端</translation>
    </message>
    <message>
        <source>%1 If it is one, add a rule: lockscope-cli rules add &apos;%2&apos;</source>
        <translation>%1如果它确实是锁，请添加规则：lockscope-cli rules add &apos;%2&apos;</translation>
    </message>
    <message>
        <source>%1 If it is one, add a rule with its type to the file that lockscope-cli rules names.</source>
        <translation>%1如果它确实是锁，请在 lockscope-cli rules 给出的文件中添加带有其类型的规则。</translation>
    </message>
    <message>
        <source>Permits of “%1” have been taken or given back since it was seen. Nothing was changed.</source>
        <translation>自查看以来，“%1”的许可已被获取或归还。未做任何更改。</translation>
    </message>
    <message>
        <source>“%1” is not a plain semaphore that anyone waits for. Nothing was changed.</source>
        <translation>“%1”不是有人等待的普通信号量。未做任何更改。</translation>
    </message>
    <message>
        <source>Announced that “%1” is free, though no waiter was seen to listen.</source>
        <translation>已宣告“%1”空闲，但未发现有等待者在监听。</translation>
    </message>
    <message>
        <source>Gave one permit back to “%1”, which had %2 free.</source>
        <translation>已向“%1”归还一个许可，此前有 %2 个可用。</translation>
    </message>
    <message>
        <source>Redis does not record who has a permit. If this one has not leaked, the semaphore will let one more in than it should from now on.</source>
        <translation>Redis 不记录谁持有许可。如果这个许可并未泄漏，信号量今后会比应有的多放行一个。</translation>
    </message>
    <message>
        <source>%1 restarted.</source>
        <translation>%1 已重启。</translation>
    </message>
    <message>
        <source>Holds that did not outlast it: %1 (%2).</source>
        <translation>未能保持下来的持有：%1（%2）。</translation>
    </message>
    <message>
        <source>Held locks that it lost: %1 (%2).</source>
        <translation>它丢失的已持有的锁：%1（%2）。</translation>
    </message>
    <message>
        <source>Their holders may still be working, while others take the locks.</source>
        <translation>其持有者可能仍在工作，而其他客户端会获取这些锁。</translation>
    </message>
    <message>
        <source>%1 refuses writes, for want of replicas or because it cannot save. Locks there cannot be taken, renewed or released, so a live holder cannot be told from a dead one.</source>
        <translation>%1 因副本不足或无法保存数据而拒绝写入。其上的锁无法获取、续期或释放，因此无法区分持有者是否存活。</translation>
    </message>
    <message>
        <source>This replica has lost its primary, so its locks may be long out of date.</source>
        <translation>此副本已与主节点断开，其上的锁可能早已过时。</translation>
    </message>
    <message>
        <source>The replica %1 does not answer, so waiters that listen there are not counted.</source>
        <translation>副本 %1 没有应答，因此在其上监听的等待者未被计入。</translation>
    </message>
    <message>
        <source>Waiters that listen on its replicas, as with subscriptionMode SLAVE, are not counted. To count them, add the replicas&apos; addresses to the URL.</source>
        <translation>在其副本上监听的等待者（如 subscriptionMode 为 SLAVE 时）未被计入。要计入它们，请把副本地址加入 URL。</translation>
    </message>
    <message>
        <source>Locks turn over faster than they can be found: about %1 are held, and far fewer are listed. Those with waiters are all found.</source>
        <translation>锁的更替快于发现的速度：约有 %1 个被持有，列出的远少于此。有等待者的锁都能找到。</translation>
    </message>
    <message>
        <source>The first waiter still listens, so its process is paused or missed its wake-up. Wake the waiters, and remove it from the queue only if that does not help.</source>
        <translation>队首的等待者仍在监听，说明其进程已暂停或错过了唤醒。请先唤醒等待者，无效时再将其移出队列。</translation>
    </message>
    <message>
        <source>The permit was acquired with no lease. If its holder is gone, release it.</source>
        <translation>获取该许可时未指定租约。如果其持有者已不在，请释放它。</translation>
    </message>
    <message>
        <source>Redisson always sets a TTL, so this is a PERSIST or a key written by hand. If its holder is gone, release it: adding a TTL wakes no waiter.</source>
        <translation>Redisson 总会设置 TTL，因此这是 PERSIST 或手写的键。如果其持有者已不在，请释放它：添加 TTL 不会唤醒等待者。</translation>
    </message>
    <message>
        <source>Its library sets no TTL unless it is told to, or a SETNX was never followed by its EXPIRE. If its holder is gone, release it.</source>
        <translation>它所用的库默认不设 TTL，或 SETNX 之后的 EXPIRE 从未执行。如果其持有者已不在，请释放它。</translation>
    </message>
    <message>
        <source>A reader&apos;s process has died, or is paused or cut off, and its lease will run out by itself. Other readers may go on coming and going.</source>
        <translation>某个读者的进程已退出、暂停或断连，其租约会自行到期。其他读者可能仍在进出。</translation>
    </message>
    <message>
        <source>The holder&apos;s process has died, is paused or cut off, or its watchdog gave up after an error, and the lock will expire by itself. If the process lives, it will go on working without the lock.</source>
        <translation>持有者的进程已退出、暂停或断连，或其看门狗在出错后停止，锁会自行过期。如果进程仍存活，它会在没有锁的情况下继续工作。</translation>
    </message>
    <message>
        <source>Each re-entry of a write lock adds a whole lease, or the lease was given in the wrong unit.</source>
        <translation>写锁每重入一次都会增加一整个租约，或租约的单位写错了。</translation>
    </message>
    <message>
        <source>A lease given in the wrong unit, or one that is meant to outlast a very long job.</source>
        <translation>租约的单位写错了，或本就是为很长的任务而设。</translation>
    </message>
    <message>
        <source>A re-entry has leaked: some path locks twice and unlocks once, so the count never reaches zero. Or a long job re-enters it. A release ends all of its holds.</source>
        <translation>重入泄漏：某条路径加锁两次却只解锁一次，计数永远到不了零。也可能是长任务在重入。释放会结束它的全部持有。</translation>
    </message>
    <message>
        <source>At least one of its holders has stayed all that time: a long job, or a thread that never unlocked. Check their processes before you release any.</source>
        <translation>至少有一个持有者一直没有离开：可能是长任务，也可能是从未解锁的线程。释放前请检查它们的进程。</translation>
    </message>
    <message>
        <source>Its thread hangs, has died or never unlocked, while its process renews the lock for ever. Redis cannot tell that from a long job: check the process before you release it.</source>
        <translation>其线程已挂起、退出或从未解锁，而进程仍在不停续期。Redis 无法将其与长任务区分：释放前请检查该进程。</translation>
    </message>
    <message>
        <source>The work that they wait for is not done, or a worker died before it counted down.</source>
        <translation>它们等待的工作尚未完成，或某个工作进程在倒数之前就退出了。</translation>
    </message>
    <message>
        <source>Its permits were never set, or its key was deleted, expired or lost.</source>
        <translation>从未设置它的许可，或它的键已被删除、过期或丢失。</translation>
    </message>
    <message>
        <source>All permits are in use, or a holder died and its permit is lost for good. Redis does not record who has one: give a permit back only if you know that it has leaked.</source>
        <translation>所有许可都在使用中，或某个持有者已退出，其许可永久丢失。Redis 不记录谁持有许可：只有确知已泄漏时才应归还。</translation>
    </message>
    <message>
        <source>The lease of a permit is being extended, so its holder is alive.</source>
        <translation>某个许可的租约正在延长，说明其持有者存活。</translation>
    </message>
    <message>
        <source>Some process renews it, which says nothing about any one holder: before Redisson 4.4, a live reader renews a dead one&apos;s lease too.</source>
        <translation>有进程在为它续期，但这说明不了任何一个持有者的情况：在 Redisson 4.4 之前，存活的读者也会为已退出的读者续期。</translation>
    </message>
    <message>
        <source>A lease that is not renewed, as is usual for this kind, or a holder that is gone. If the work outlasts the lease, two will run at once.</source>
        <translation>不续期的租约（这类锁通常如此），或持有者已不在。如果工作比租约更久，就会有两个同时运行。</translation>
    </message>
    <message>
        <source>A fixed lease, which turns the watchdog off, or a holder that died before we saw it renew. If the work outlasts the lease, two will run at once.</source>
        <translation>固定租约（会关闭看门狗），或持有者在我们看到续期之前已退出。如果工作比租约更久，就会有两个同时运行。</translation>
    </message>
    <message>
        <source>Its holder may be alive. It will lose the lock unless the server takes writes again in time.</source>
        <translation>其持有者可能存活。除非服务器及时恢复写入，否则它会失去锁。</translation>
    </message>
    <message>
        <source>A live waiter takes a free lock within a second.</source>
        <translation>存活的等待者会在一秒内获取空闲的锁。</translation>
    </message>
    <message>
        <source>The watchdog of a busy JVM, or one thread in a loop whose releases are not announced.</source>
        <translation>繁忙 JVM 的看门狗，或一个循环加锁且释放不作通告的线程。</translation>
    </message>
    <message>
        <source>It has not been watched for long enough.</source>
        <translation>观察时间还不够长。</translation>
    </message>
    <message>
        <source>It was deleted or lost, which wakes nobody: wake its waiters.</source>
        <translation>它已被删除或丢失，这不会唤醒任何人：请唤醒其等待者。</translation>
    </message>
    <message>
        <source>A waiter was dropped from the queue of this fair lock, and no release is announced to it: wake it.</source>
        <translation>有等待者被移出了此公平锁的队列，释放不会通知到它：请唤醒它。</translation>
    </message>
    <message>
        <source>The work takes longer than the lease, so it goes on without the lock and two can run at once. Use the watchdog or a longer lease. It is harmless only if the lock is meant to run out.</source>
        <translation>工作比租约更久，因此它会在没有锁的情况下继续，可能有两个同时运行。请使用看门狗或更长的租约。只有本就打算让锁到期时才无害。</translation>
    </message>
    <message>
        <source>Contention, or one thread in a loop. No holder has been seen to keep it for long.</source>
        <translation>存在争用，或一个线程在循环加锁。未见任何持有者长时间占用。</translation>
    </message>
    <message>
        <source>the server refuses writes, so nobody can take, renew or release it</source>
        <translation>服务器拒绝写入，因此无人能获取、续期或释放它</translation>
    </message>
    <message>
        <source>%1 has let its lease of about %2 run out at least %3 times, and took the lock again in between</source>
        <translation>%1 已至少 %3 次让约 %2 的租约到期，其间又重新获取了锁</translation>
    </message>
    <message>
        <source>a count-down latch that stands at %1</source>
        <translation>计数为 %1 的倒计时闭锁</translation>
    </message>
    <message>
        <source>a semaphore that has no key, and so no permits</source>
        <translation>没有键、因而没有许可的信号量</translation>
    </message>
    <message>
        <source>a semaphore with waiters, though permits are free: %1</source>
        <translation>有等待者的信号量，但仍有可用许可：%1</translation>
    </message>
    <message>
        <source>a semaphore with no permit free, and none given back in %1</source>
        <translation>没有可用许可的信号量，且 %1 内无人归还</translation>
    </message>
    <message>
        <source>a semaphore with no permit free</source>
        <translation>没有可用许可的信号量</translation>
    </message>
    <message>
        <source>a count-down latch that has no key, yet clients wait for it</source>
        <translation>没有键的倒计时闭锁，但仍有客户端在等待</translation>
    </message>
    <message>
        <source>a permit has no lease, so it outlives a holder that dies</source>
        <translation>某个许可没有租约，持有者退出后它仍会存在</translation>
    </message>
    <message>
        <source>its hold count moves between %1 and %2, and was never seen at zero</source>
        <translation>其持有计数在 %1 和 %2 之间变化，从未见其归零</translation>
    </message>
    <message>
        <source>holders whose own lease has lapsed: %1</source>
        <translation>自身租约已到期的持有者：%1</translation>
    </message>
    <message>
        <source>waiters that gave up: at least %1</source>
        <translation>放弃的等待者：至少 %1</translation>
    </message>
    <message>
        <source>waiters that listen but are not in its queue: %1</source>
        <translation>在监听但不在队列中的等待者：%1</translation>
    </message>
    <message>
        <source>Losing lease</source>
        <translation>租约屡失</translation>
    </message>
    <message>
        <source>Awaited</source>
        <translation>被等待</translation>
    </message>
    <message>
        <source>&amp;Give a Permit Back…</source>
        <translation>归还一个许可(&amp;G)…</translation>
    </message>
    <message>
        <source>Give a permit back…</source>
        <translation>归还一个许可…</translation>
    </message>
    <message>
        <source>Its value is empty, and names no holder</source>
        <translation>它的值为空，不指明持有者</translation>
    </message>
    <message>
        <source>it expired while the server refused its renewals, and its holder may still be working</source>
        <translation>它在服务器拒绝续期期间过期，其持有者可能仍在工作</translation>
    </message>
    <message>
        <source>“%1” is not free, so its waiters were not woken.</source>
        <translation>“%1”并不空闲，因此未唤醒其等待者。</translation>
    </message>
    <message>
        <source>Nobody was let in: %2 is first in the queue of “%1” and does not listen. Remove that waiter.</source>
        <translation>无人获得锁：%2 位于“%1”的队首且未在监听。请移除该等待者。</translation>
    </message>
    <message>
        <source>Sent a wake-up to those who wait for “%1”.</source>
        <translation>已向等待“%1”的客户端发送唤醒。</translation>
    </message>
    <message>
        <source>The server holds back writes, as after CLIENT PAUSE. Locks cannot be taken, renewed or released, so a live holder cannot be told from a dead one.</source>
        <translation>服务器正在搁置写入（如 CLIENT PAUSE 之后）。锁无法获取、续期或释放，因此无法区分持有者是否存活。</translation>
    </message>
    <message>
        <source>%1 is out of memory and refuses writes, so no lock can be taken there.</source>
        <translation>%1 内存已满并拒绝写入，因此无法在其上获取锁。</translation>
    </message>
    <message>
        <source>The first waiter has died, is paused or missed its wake-up. Whether it still listens cannot be seen.</source>
        <translation>队首的等待者已退出、暂停或错过了唤醒。无法得知它是否仍在监听。</translation>
    </message>
    <message>
        <source>They want more permits than are free, or have missed a wake-up: waking them does no harm.</source>
        <translation>它们需要的许可多于可用的许可，或错过了唤醒：唤醒它们没有害处。</translation>
    </message>
    <message>
        <source>This user may not read its queue, which may be blocked.</source>
        <translation>此用户无权读取它的队列，队列可能已阻塞。</translation>
    </message>
    <message>
        <source>One thread in a loop, or a leaked lock that its thread goes on re-entering.</source>
        <translation>一个线程在循环加锁，或锁已泄漏而其线程仍在重入。</translation>
    </message>
    <message>
        <source>one thread unlocks it again and again: too early to say whether those are releases or re-entries</source>
        <translation>一个线程反复解锁：尚无法判断是释放还是重入</translation>
    </message>
    <message>
        <source>Reading a key may change what this server evicts, so %1 keys were skipped after a sample of their patterns: %2. To read one pattern in full, give it to --match. Locks with waiters are always read.</source>
        <translation>读取键可能改变此服务器的淘汰结果，因此在对各模式抽样后跳过了 %1 个键：%2。要完整读取某个模式，请将其传给 --match。有等待者的锁总会被读取。</translation>
    </message>
    <message>
        <source>%1 has another value. Keep one.</source>
        <translation>%1 的值与此不同。请只保留一个。</translation>
    </message>
    <message>
        <source>%1 says otherwise. Make the two the same, or give the server with --url.</source>
        <translation>%1 与此不一致。请使两者相同，或用 --url 指定服务器。</translation>
    </message>
    <message>
        <source>Its meaning differs between libraries. Give the server with --url.</source>
        <translation>它的含义因库而异。请用 --url 指定服务器。</translation>
    </message>
    <message>
        <source>It may override the named file. Name this file, or give the server with --url.</source>
        <translation>它可能覆盖所指定的文件。请指定此文件，或用 --url 指定服务器。</translation>
    </message>
    <message>
        <source>Its variables name both %1 and %2. Give the server with --url.</source>
        <translation>其中的变量同时指向 %1 和 %2。请用 --url 指定服务器。</translation>
    </message>
    <message>
        <source>A quote is not closed.</source>
        <translation>有引号未闭合。</translation>
    </message>
    <message>
        <source>This format is not supported. Give the server with --url.</source>
        <translation>不支持此格式。请用 --url 指定服务器。</translation>
    </message>
    <message>
        <source>It leads to more than %1 files.</source>
        <translation>它引用的文件超过 %1 个。</translation>
    </message>
    <message>
        <source>“%1” was not found.</source>
        <translation>未找到“%1”。</translation>
    </message>
    <message>
        <source>The file that it names was not found.</source>
        <translation>未找到它所指定的文件。</translation>
    </message>
    <message>
        <source>A file of the same name in another format has another value. Keep one.</source>
        <translation>另一格式的同名文件中的值与此不同。请只保留一个。</translation>
    </message>
    <message>
        <source>The URL names another database. Make the two the same.</source>
        <translation>URL 指定了另一个数据库。请使两者相同。</translation>
    </message>
    <message>
        <source>The build fills it in. Choose the profile with --spring-profile.</source>
        <translation>它由构建过程填入。请用 --spring-profile 选择 profile。</translation>
    </message>
    <message>
        <source>A profile&apos;s own parent is not followed. Name both with --spring-profile, the parent first.</source>
        <translation>不会跟随 profile 自身的父级。请用 --spring-profile 同时指定两者，父级在前。</translation>
    </message>
    <message>
        <source>%1 is not set, so the default is used: localhost.</source>
        <translation>未设置 %1，因此使用默认值：localhost。</translation>
    </message>
    <message>
        <source>There is no block such as singleServerConfig in “%1”.</source>
        <translation>“%1”中没有 singleServerConfig 之类的配置块。</translation>
    </message>
    <message>
        <source>The environment variable %1: %2</source>
        <translation>环境变量 %1：%2</translation>
    </message>
    <message>
        <source>In its text: %1</source>
        <translation>在其文本中：%1</translation>
    </message>
    <message>
        <source>There is no block such as singleServerConfig in its text.</source>
        <translation>其文本中没有 singleServerConfig 之类的配置块。</translation>
    </message>
    <message>
        <source>The database is the URL&apos;s, as from Spring Boot 3.5 on. Earlier versions use database 0.</source>
        <translation>数据库取自 URL，与 Spring Boot 3.5 及以后版本一致。更早的版本使用数据库 0。</translation>
    </message>
    <message>
        <source>It means database %1 from Spring Boot 3.5 on, but earlier versions use %2database, which is %3. Make the two the same, or give the server with --url.</source>
        <translation>从 Spring Boot 3.5 起它表示数据库 %1，但更早的版本使用 %2database，即 %3。请使两者相同，或用 --url 指定服务器。</translation>
    </message>
    <message>
        <source>Spring takes the address of one server here.</source>
        <translation>Spring 在此处只接受一台服务器的地址。</translation>
    </message>
    <message>
        <source>Spring ignores %1password beside a URL, so no password is imported.</source>
        <translation>有 URL 时 Spring 会忽略 %1password，因此未导入密码。</translation>
    </message>
    <message>
        <source>Spring reads this only under spring.data.redis. Move it there.</source>
        <translation>Spring 只在 spring.data.redis 下读取此项。请将其移到那里。</translation>
    </message>
    <message>
        <source>Spring ignores the database beside %1, so database 0 is used.</source>
        <translation>有 %1 时 Spring 会忽略数据库设置，因此使用数据库 0。</translation>
    </message>
    <message>
        <source>spring.data.redis (Boot 3) and spring.redis (Boot 2) disagree. Keep the one that is in use, in the files and in the environment.</source>
        <translation>spring.data.redis（Boot 3）与 spring.redis（Boot 2）不一致。请在文件和环境中只保留正在使用的那个。</translation>
    </message>
    <message>
        <source>It names %1, and also %2 in Redisson settings that Redisson&apos;s starter does not read. Move those to spring.redis.redisson, or give the server with --url.</source>
        <translation>它指定了 %1，又在 Redisson starter 不会读取的 Redisson 设置中指定了 %2。请将那些设置移到 spring.redis.redisson，或用 --url 指定服务器。</translation>
    </message>
    <message>
        <source>Its placeholder is set again by a file that is loaded later. Set it in the environment.</source>
        <translation>它的占位符被之后加载的文件再次设置。请在环境中设置它。</translation>
    </message>
    <message>
        <source>Since 2.4, Spring Boot does not allow this in a profile&apos;s own settings. Use spring.profiles.group in the main file, or give the server with --url.</source>
        <translation>从 2.4 起，Spring Boot 不允许在 profile 自己的设置中使用此项。请在主文件中使用 spring.profiles.group，或用 --url 指定服务器。</translation>
    </message>
    <message>
        <source>lockscope cannot read “%1” locations, and they may name another server. Give the server with --url.</source>
        <translation>lockscope 无法读取“%1”位置，而它们可能指定了另一台服务器。请用 --url 指定服务器。</translation>
    </message>
    <message>
        <source>An optional import is skipped: %1</source>
        <translation>已跳过一个可选的导入：%1</translation>
    </message>
    <message>
        <source>Spring does not know this file&apos;s format. Add [.properties] or [.yaml].</source>
        <translation>Spring 不认识此文件的格式。请加上 [.properties] 或 [.yaml]。</translation>
    </message>
    <message>
        <source>It is not valid JSON.</source>
        <translation>它不是有效的 JSON。</translation>
    </message>
    <message>
        <source>The application&apos;s main file next to it may override it. Name that file.</source>
        <translation>旁边的应用主文件可能覆盖它。请指定那个文件。</translation>
    </message>
    <message>
        <source>It changes the order of the profiles. Give the server with --url.</source>
        <translation>它会改变 profile 的顺序。请用 --url 指定服务器。</translation>
    </message>
    <message>
        <source>It has the application load settings that lockscope does not read, and they may name another server. Give the server with --url.</source>
        <translation>它使应用加载 lockscope 不会读取的设置，而这些设置可能指定了另一台服务器。请用 --url 指定服务器。</translation>
    </message>
    <message>
        <source>The build fills it in.</source>
        <translation>它由构建过程填入。</translation>
    </message>
    <message>
        <source>It needs an active profile. Choose one with --spring-profile.</source>
        <translation>它需要一个已激活的 profile。请用 --spring-profile 选择。</translation>
    </message>
    <message>
        <source>Micronaut needs backticks around a default that has a colon.</source>
        <translation>Micronaut 要求用反引号括起含冒号的默认值。</translation>
    </message>
    <message>
        <source>Write it as a YAML list, with no numbers in brackets.</source>
        <translation>请写成 YAML 列表，不要使用方括号中的序号。</translation>
    </message>
    <message>
        <source>The server depends on the cloud platform (on-cloud-platform). Set the environment variable SPRING_MAIN_CLOUD_PLATFORM to one of: %1.</source>
        <translation>服务器取决于云平台（on-cloud-platform）。请将环境变量 SPRING_MAIN_CLOUD_PLATFORM 设为以下之一：%1。</translation>
    </message>
    <message>
        <source>It has no profiles. Leave out --spring-profile.</source>
        <translation>它没有 profile。请去掉 --spring-profile。</translation>
    </message>
    <message>
        <source>It has no profile “%1”. There are: %2.</source>
        <translation>它没有名为“%1”的 profile。现有：%2。</translation>
    </message>
    <message>
        <source>It is the file of the profile “%1”. For another profile, name the application&apos;s main file.</source>
        <translation>它是 profile“%1”的文件。若要使用其他 profile，请指定应用的主文件。</translation>
    </message>
    <message>
        <source>It names no Redis server. Looked for %1 in %2.</source>
        <translation>它没有指定 Redis 服务器。已在 %2 中查找 %1。</translation>
    </message>
    <message>
        <source>The profile was %1.</source>
        <translation>所用的 profile 为 %1。</translation>
    </message>
    <message>
        <source>Imported %1 from %2.</source>
        <translation>已从 %2 导入 %1。</translation>
    </message>
    <message>
        <source>Profile: %1.</source>
        <translation>Profile：%1。</translation>
    </message>
    <message>
        <source>Other profiles: %1.</source>
        <translation>其他 profile：%1。</translation>
    </message>
    <message>
        <source>From the environment: %1.</source>
        <translation>来自环境：%1。</translation>
    </message>
    <message>
        <source>Not set, so the default is used: %1.</source>
        <translation>未设置，因此使用默认值：%1。</translation>
    </message>
    <message>
        <source>The run stopped itself, because %1 has reached maxmemory and refuses writes.</source>
        <translation>运行已自行停止，因为 %1 已达到 maxmemory 并拒绝写入。</translation>
    </message>
    <message>
        <source>The run stopped itself, because %1 refused a connection: it has reached maxclients.</source>
        <translation>运行已自行停止，因为 %1 拒绝了一个连接：它已达到 maxclients。</translation>
    </message>
    <message>
        <source>The run stopped itself, because %1 has reached maxmemory and evicted keys (%2 so far). Real locks may be among them.</source>
        <translation>运行已自行停止，因为 %1 已达到 maxmemory 并淘汰了键（目前 %2 个）。其中可能有真实的锁。</translation>
    </message>
    <message>
        <source>The run stopped itself, because %1 has reached maxmemory-clients and evicted a client.</source>
        <translation>运行已自行停止，因为 %1 已达到 maxmemory-clients 并驱逐了一个客户端。</translation>
    </message>
    <message>
        <source>%1 MB</source>
        <translation>%1 MB</translation>
    </message>
    <message>
        <source>Nothing was run. The run needs up to %1 connections to %2, which can spare %3 (maxclients is %4). Use fewer clients, or a sandbox.</source>
        <translation>未运行任何内容。此次运行最多需要 %1 个到 %2 的连接，而它只能匀出 %3 个（maxclients 为 %4）。请减少客户端，或使用沙箱。</translation>
    </message>
    <message>
        <source>Nothing was run. The run needs up to %1 of memory on %2, which can spare %3 (maxmemory is %4). A full server evicts keys or refuses writes. Use fewer clients, threads or keys, or a sandbox.</source>
        <translation>未运行任何内容。此次运行在 %2 上最多需要 %1 内存，而它只能匀出 %3（maxmemory 为 %4）。内存已满的服务器会淘汰键或拒绝写入。请减少客户端、线程或键，或使用沙箱。</translation>
    </message>
    <message>
        <source>It needs up to %1 connections and %2 of memory on each primary.</source>
        <translation>它在每个主节点上最多需要 %1 个连接和 %2 内存。</translation>
    </message>
    <message>
        <source>%1 will not tell how many connections it can spare, so the run may lock its users out.</source>
        <translation>%1 不告知它能匀出多少连接，因此运行可能使其用户无法连接。</translation>
    </message>
    <message>
        <source>%1 will not tell how much memory it can spare, so the run may make it evict real locks.</source>
        <translation>%1 不告知它能匀出多少内存，因此运行可能导致它淘汰真实的锁。</translation>
    </message>
    <message>
        <source>%1 will not tell of evictions, so the run cannot stop at one.</source>
        <translation>%1 不告知淘汰情况，因此运行无法在发生淘汰时停止。</translation>
    </message>
    <message>
        <source>It stops at the first eviction or refused connection.</source>
        <translation>一旦出现淘汰或连接被拒，它就会停止。</translation>
    </message>
    <message>
        <source>It has no entries that can be read. Use --url with --map.</source>
        <translation>其中没有可读取的条目。请使用 --url 和 --map。</translation>
    </message>
    <message>
        <source>It must map a host:port to a host:port.</source>
        <translation>它必须把 host:port 映射到 host:port。</translation>
    </message>
    <message>
        <source>It must map a host to a host.</source>
        <translation>它必须把主机映射到主机。</translation>
    </message>
    <message>
        <source>It is read only for a cluster or sentinels. Use --url with --map.</source>
        <translation>只有集群或哨兵才会读取它。请使用 --url 和 --map。</translation>
    </message>
    <message>
        <source>Only HostNatMapper and HostPortNatMapper can be read. Use --url with --map.</source>
        <translation>只能读取 HostNatMapper 和 HostPortNatMapper。请使用 --url 和 --map。</translation>
    </message>
    <message>
        <source>A Unix socket must be the only address.</source>
        <translation>Unix 套接字必须是唯一的地址。</translation>
    </message>
    <message>
        <source>Mapped addresses: %1.</source>
        <translation>已映射的地址：%1。</translation>
    </message>
    <message>
        <source>%1 is the server of “%2”, which is saved as read-only.</source>
        <translation>%1 是“%2”的服务器，该连接已保存为只读。</translation>
    </message>
    <message>
        <source>A URL with a password was given as the label or as a TLS setting.</source>
        <translation>带密码的 URL 被填成了标签或 TLS 设置。</translation>
    </message>
    <message>
        <source>A Unix socket cannot be reached through a SOCKS proxy or an SSH host.</source>
        <translation>无法通过 SOCKS 代理或 SSH 主机访问 Unix 套接字。</translation>
    </message>
    <message>
        <source>%1 is mapped twice.</source>
        <translation>%1 被映射了两次。</translation>
    </message>
    <message>
        <source>Listing locks needs %1, which this server does not offer.</source>
        <translation>列出锁需要 %1，而此服务器不提供。</translation>
    </message>
    <message>
        <source>Waiters that listen on a replica are not counted. %1</source>
        <translation>在副本上监听的等待者未计入。%1</translation>
    </message>
    <message>
        <source>This server does not offer %1, so less can be shown.</source>
        <translation>此服务器不提供 %1，因此可显示的内容较少。</translation>
    </message>
    <message>
        <source>Socket</source>
        <translation>套接字</translation>
    </message>
    <message>
        <source>It cannot be told whether this server is saved as read-only. %1</source>
        <translation>无法判断此服务器是否已保存为只读。%1</translation>
    </message>
    <message>
        <source>Forced</source>
        <translation>强制释放</translation>
    </message>
    <message>
        <source>It is a new holder of locks that were force-released within the last minute: %1.</source>
        <translation>它是最近一分钟内被强制释放的锁的新持有者：%1。</translation>
    </message>
    <message>
        <source>They are told that the lock is free, and try to take it. No key is changed.</source>
        <translation>它们会得知锁已空闲，并尝试获取。不会更改任何键。</translation>
    </message>
    <message>
        <source>Nothing was released. %1</source>
        <translation>未释放任何锁。%1</translation>
    </message>
    <message>
        <source>--override-read-only lifted the lock of the connection “%1”.</source>
        <translation>--override-read-only 解除了连接“%1”的只读锁定。</translation>
    </message>
    <message>
        <source>This is a new holder: the lock was force-released %1 ago, and has been taken since.</source>
        <translation>这是新的持有者：该锁在 %1 前被强制释放，之后又被获取。</translation>
    </message>
    <message>
        <source>This is a new holder if %2 is the same server: a lock of this name was force-released there %1 ago.</source>
        <translation>如果 %2 是同一台服务器，则这是新的持有者：同名的锁 %1 前在那里被强制释放。</translation>
    </message>
    <message>
        <source>Nobody holds it now.</source>
        <translation>现在无人持有。</translation>
    </message>
    <message>
        <source>It is now held by %1.</source>
        <translation>现在由 %1 持有。</translation>
    </message>
    <message>
        <source>It is now held by %1 and %2 more.</source>
        <translation>现在由 %1 及另外 %2 个持有者持有。</translation>
    </message>
    <message>
        <source>Who holds it now is not known.</source>
        <translation>无法得知现在由谁持有。</translation>
    </message>
    <message>
        <source>That was a new holder, since another release within the last minute.</source>
        <translation>那是新的持有者，出现于最近一分钟内的另一次释放之后。</translation>
    </message>
    <message>
        <source>Read-only lifted</source>
        <translation>已解除只读</translation>
    </message>
    <message>
        <source>Not every key has been scanned yet.</source>
        <translation>尚未扫描所有的键。</translation>
    </message>
    <message>
        <source>It may hold more among the keys that this user may not read: %1.</source>
        <translation>在此用户无权读取的键中，它可能还持有更多：%1。</translation>
    </message>
    <message>
        <source>It may hold more among the keys that were skipped: %1.</source>
        <translation>在被跳过的键中，它可能还持有更多：%1。</translation>
    </message>
    <message>
        <source>It may hold more: locks come and go faster than they are read.</source>
        <translation>它可能还持有更多：锁的变化快于读取的速度。</translation>
    </message>
    <message>
        <source>No string matches now.</source>
        <translation>目前没有匹配的字符串。</translation>
    </message>
    <message>
        <source>No string matches among the keys that were looked at, which are not all.</source>
        <translation>已查看的键中没有匹配的字符串，但并未查看所有的键。</translation>
    </message>
    <message>
        <source>Strings that match now: %1.</source>
        <translation>目前匹配的字符串：%1。</translation>
    </message>
    <message>
        <source>With no expiry, and so more like data: %1.</source>
        <translation>没有过期时间、因而更像数据的：%1。</translation>
    </message>
    <message>
        <source>Other databases have keys: %1. To look there, end the URL with %2.</source>
        <translation>其他数据库中有键：%1。要查看那里，请让 URL 以 %2 结尾。</translation>
    </message>
    <message>
        <source>%1 closed the connection.</source>
        <translation>%1 关闭了连接。</translation>
    </message>
    <message>
        <source>Alibaba Cloud&apos;s proxy checks scripts, and refuses ours. Set the instance&apos;s script_check_enable to 0, or use its direct connection address: %1</source>
        <translation>阿里云的代理会检查脚本，并拒绝了我们的脚本。请将实例的 script_check_enable 设为 0，或使用其直连地址：%1</translation>
    </message>
    <message>
        <source>The script needs keys that it cannot declare. Start Dragonfly with --default_lua_flags=allow-undeclared-keys: %1</source>
        <translation>脚本需要无法声明的键。请以 --default_lua_flags=allow-undeclared-keys 启动 Dragonfly：%1</translation>
    </message>
    <message>
        <source>Without SCAN, locks can be reached only by their exact names: with show, release or list NAME. To list them all, connect to the servers behind the proxy. %1</source>
        <translation>没有 SCAN 时，只能按确切名称访问锁：使用 show、release 或 list NAME。要列出全部，请连接代理后面的服务器。%1</translation>
    </message>
    <message>
        <source>The URL of a Unix socket looks like unix://[user:password@]/absolute/path[?db=N].</source>
        <translation>Unix 套接字的 URL 形如 unix://[user:password@]/absolute/path[?db=N]。</translation>
    </message>
    <message>
        <source>A mapping is ANNOUNCED=REACHABLE, as in 10.0.0.7:6379=127.0.0.1:7001. Two hosts without ports map every port.</source>
        <translation>映射的格式是 ANNOUNCED=REACHABLE，例如 10.0.0.7:6379=127.0.0.1:7001。两个不带端口的主机会映射所有端口。</translation>
    </message>
    <message>
        <source>A pin is a certificate&apos;s SHA-256 fingerprint: 64 hex digits, with or without colons.</source>
        <translation>固定值是证书的 SHA-256 指纹：64 位十六进制数字，可带冒号。</translation>
    </message>
    <message>
        <source>The URL does not start with redis://, rediss://, redis+sentinel:// or unix://.</source>
        <translation>URL 不是以 redis://、rediss://、redis+sentinel:// 或 unix:// 开头。</translation>
    </message>
    <message>
        <source>The certificate names no host.</source>
        <translation>证书未指明任何主机。</translation>
    </message>
    <message>
        <source>The certificate is for %1.</source>
        <translation>证书适用于 %1。</translation>
    </message>
    <message>
        <source>Its issuer is “%1”.</source>
        <translation>其颁发者是“%1”。</translation>
    </message>
    <message>
        <source>It is valid from %1 to %2.</source>
        <translation>其有效期为 %1 至 %2。</translation>
    </message>
    <message>
        <source>To verify another name than %1, give it as the server name (--sni).</source>
        <translation>要验证 %1 以外的名称，请将其作为服务器名称给出（--sni）。</translation>
    </message>
    <message>
        <source>Check this machine&apos;s clock.</source>
        <translation>请检查本机的时钟。</translation>
    </message>
    <message>
        <source>To trust the issuer, give it as the CA file (--cacert).</source>
        <translation>要信任该颁发者，请将其作为 CA 文件给出（--cacert）。</translation>
    </message>
    <message>
        <source>it sent no certificate</source>
        <translation>它没有发送证书</translation>
    </message>
    <message>
        <source>its certificate is not the pinned one. %1 If its owner has replaced it, pin the new one: --pin %2</source>
        <translation>它的证书不是已固定的那个。%1 如果其所有者已更换证书，请固定新的证书：--pin %2</translation>
    </message>
    <message>
        <source>%1. %2 To trust this very certificate, check its SHA-256 fingerprint with its owner, and pin it: --pin %3</source>
        <translation>%1。%2 要信任这张证书，请向其所有者核对 SHA-256 指纹，然后固定它：--pin %3</translation>
    </message>
    <message>
        <source>%1 is mapped to %2, which is not that node. Check --map.</source>
        <translation>%1 被映射到 %2，但那不是该节点。请检查 --map。</translation>
    </message>
    <message>
        <source>This result has version %1 of the format, which lockscope no longer reads. Run its scenario again.</source>
        <translation>此结果的格式为版本 %1，lockscope 已不再读取。请重新运行其场景。</translation>
    </message>
    <message>
        <source>“version” must be %1.</source>
        <translation>“version”必须是 %1。</translation>
    </message>
    <message>
        <source>Owners and times are sampled: a short hold between two samples has no owner here, or is missing.</source>
        <translation>所有者和时间来自采样：两次采样之间的短暂持有在这里没有所有者，或根本不会出现。</translation>
    </message>
    <message>
        <source>NAME</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>KIND</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>VERDICT</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>HOLDER</source>
        <translation>持有者</translation>
    </message>
    <message>
        <source>COUNT</source>
        <translation>重入次数</translation>
    </message>
    <message>
        <source>WAITING</source>
        <translation>等待者</translation>
    </message>
    <message>
        <source>%1 (%2 queued)</source>
        <translation>%1（%2 个排队）</translation>
    </message>
    <message>
        <source>%1, lease lapsed</source>
        <translation>%1，租约已过期</translation>
    </message>
    <message>
        <source>guess</source>
        <translation>推测</translation>
    </message>
    <message>
        <source>Java-serialised</source>
        <translation>Java 序列化</translation>
    </message>
    <message>
        <source>Release notifications need PSUBSCRIBE to the locks&apos; channels. %1</source>
        <translation>接收释放通知需要对锁的频道执行 PSUBSCRIBE。%1</translation>
    </message>
    <message>
        <source>The live feed passed its budget of %1 messages a second, and was dropped for %2 to spare the server.</source>
        <translation>实时推送超出了每秒 %1 条消息的限额，将停用 %2，以减轻服务器负担。</translation>
    </message>
    <message>
        <source>Release notifications arrive at once, and include other databases. Owners and hold times are sampled.</source>
        <translation>释放通知可实时收到，包括其他数据库的。所有者和持有时长来自采样。</translation>
    </message>
    <message>
        <source>On this cluster, Redisson 3.22 and later publish releases on sharded channels, which PSUBSCRIBE misses.</source>
        <translation>在此集群上，Redisson 3.22 及更高版本在分片频道上发布释放消息，PSUBSCRIBE 收不到。</translation>
    </message>
    <message>
        <source>A lock that is taken and released between two samples is missed.</source>
        <translation>在两次采样之间加锁又释放的锁会漏掉。</translation>
    </message>
    <message>
        <source>The replica %1 has lost its primary, so waiters that listen there get no release notification.</source>
        <translation>副本 %1 已与主节点断开，因此在其上监听的等待者收不到释放通知。</translation>
    </message>
    <message>
        <source>the TTL is constantly reset: one thread seems to take it again and again</source>
        <translation>TTL 不断被重置：似乎有一个线程在反复加锁</translation>
    </message>
    <message>
        <source>the TTL is constantly reset: too early to say whether it is renewed or taken again</source>
        <translation>TTL 不断被重置：尚无法判断是续期还是重新获取</translation>
    </message>
    <message>
        <source>its TTL was reset: too early to say whether by a watchdog</source>
        <translation>其 TTL 被重置：尚无法判断是否出自看门狗</translation>
    </message>
    <message>
        <source>idle for %1 when first sampled</source>
        <translation>首次采样时已空闲 %1</translation>
    </message>
    <message>
        <source>release notifications may be missed here, so we cannot tell whether it was released and taken again</source>
        <translation>此处可能漏掉释放通知，因此无法判断它是否被释放后又重新获取</translation>
    </message>
    <message>
        <source>This run has too many events for a lesson.</source>
        <translation>本次运行的事件太多，无法作为课程回放。</translation>
    </message>
    <message>
        <source>client %1, thread %2</source>
        <translation>客户端 %1，线程 %2</translation>
    </message>
    <message>
        <source>One holder takes longer, while the rest of its client runs on.</source>
        <translation>一个持有者耗时变长，其客户端的其余部分照常运行。</translation>
    </message>
    <message>
        <source>One holder’s work throws an exception.</source>
        <translation>一个持有者的业务代码抛出异常。</translation>
    </message>
    <message>
        <source>random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>Iterations</source>
        <translation>迭代次数</translation>
    </message>
    <message>
        <source>Unlock limit</source>
        <translation>解锁次数上限</translation>
    </message>
    <message>
        <source>Unlocks per iteration. Too few leak the lock.</source>
        <translation>每次迭代的解锁次数。太少会造成锁泄漏。</translation>
    </message>
    <message>
        <source>Start when</source>
        <translation>开始时机</translation>
    </message>
    <message>
        <source>End when</source>
        <translation>结束时机</translation>
    </message>
    <message>
        <source>Minimum throughput</source>
        <translation>吞吐量下限</translation>
    </message>
    <message>
        <source>Acquisitions per second.</source>
        <translation>每秒加锁次数。</translation>
    </message>
    <message>
        <source>Maximum timeouts</source>
        <translation>超时数上限</translation>
    </message>
    <message>
        <source>Maximum errors</source>
        <translation>错误数上限</translation>
    </message>
    <message>
        <source>not recorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>This lock was recorded only from its first finding on.</source>
        <translation>这把锁从首次发现问题起才被记录。</translation>
    </message>
    <message>
        <source>Stopped, or not recorded</source>
        <translation>已停止或未记录</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总计</translation>
    </message>
    <message>
        <source>Holders are sampled; short holds may be missed.</source>
        <translation>持有者来自采样；短暂的持有可能漏掉。</translation>
    </message>
    <message>
        <source>closed loop</source>
        <translation>闭环</translation>
    </message>
    <message>
        <source>The hosts in %1 cannot be used. %2</source>
        <translation>无法使用 %1 中的主机记录。%2</translation>
    </message>
    <message>
        <source>a trace found its holder waiting in a cycle, and no lock of that cycle has changed hands since</source>
        <translation>追踪发现其持有者处于等待环中，且此后该环上没有锁易手</translation>
    </message>
    <message>
        <source>Deadlocked</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>Threads take the same locks in different orders, or a reader asks to write. Their watchdogs will renew for ever.</source>
        <translation>多个线程以不同顺序获取同一组锁，或读者申请写锁。它们的看门狗会一直续期。</translation>
    </message>
    <message>
        <source>waits for</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>held by</source>
        <translation>持有者</translation>
    </message>
    <message>
        <source>%1 more threads</source>
        <translation>另外 %1 个线程</translation>
    </message>
    <message>
        <source>This lock was recorded only from its first waiter on.</source>
        <translation>这把锁从出现第一个等待者起才开始记录。</translation>
    </message>
    <message>
        <source>real clients</source>
        <translation>真实客户端</translation>
    </message>
    <message>
        <source>load test</source>
        <translation>压测</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Waiting at the end</source>
        <translation>结束时仍在等待</translation>
    </message>
    <message>
        <source>Opposite orders</source>
        <translation>加锁顺序相反</translation>
    </message>
    <message>
        <source>Patterns</source>
        <translation>名称模式</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>追踪</translation>
    </message>
    <message>
        <source>Who waits for whom</source>
        <translation>谁在等谁</translation>
    </message>
    <message>
        <source>a deadlock with a name for each of its owners</source>
        <translation>每个持有者都对应一个锁名的死锁</translation>
    </message>
    <message>
        <source>Nobody else was inside.</source>
        <translation>期间没有别人进入。</translation>
    </message>
    <message>
        <source>Inside meanwhile: %1.</source>
        <translation>期间进入的有：%1。</translation>
    </message>
    <message>
        <source>the trace is complete</source>
        <translation>追踪完整</translation>
    </message>
    <message>
        <source>deadlocks seen: %1</source>
        <translation>发现的死锁：%1</translation>
    </message>
    <message>
        <source>Trace of %1</source>
        <translation>%1 的追踪</translation>
    </message>
    <message>
        <source>No holder was seen to outlast its lease.</source>
        <translation>未发现持有时间超过租约的持有者。</translation>
    </message>
    <message>
        <source>Holders that unlocked after their lease was gone: %1, of whom %2 had let another in.</source>
        <translation>租约失效后才解锁的持有者：%1 个，其中 %2 个期间有别人进入。</translation>
    </message>
    <message>
        <source>This trace saw no lock being both taken and released, so there is nothing for a load test to imitate.</source>
        <translation>这次追踪没有看到任何锁的完整加锁与释放，压测没有可模仿的对象。</translation>
    </message>
    <message>
        <source>From a trace</source>
        <translation>来自追踪</translation>
    </message>
    <message>
        <source>Rate</source>
        <translation>速率</translation>
    </message>
    <message>
        <source>Hold p99</source>
        <translation>持有 p99</translation>
    </message>
    <message>
        <source>Of holds</source>
        <translation>持有占比</translation>
    </message>
    <message>
        <source>Lease used</source>
        <translation>租约已用</translation>
    </message>
    <message>
        <source>Lost</source>
        <translation>丢失</translation>
    </message>
    <message>
        <source>%1 is a proxy: %2 clients share its connections, and their own hosts cannot be seen.</source>
        <translation>%1 是代理：%2 个客户端共用它的连接，看不到它们各自的主机。</translation>
    </message>
    <message>
        <source>%1 (%2 clients)</source>
        <translation>%1（%2 个客户端）</translation>
    </message>
    <message>
        <source>Several clients share an address, as those on one host or behind a proxy or NAT do: %1.</source>
        <translation>多个客户端共用一个地址，同一主机上或代理、NAT 之后的客户端会如此：%1。</translation>
    </message>
    <message>
        <source>Deadlock</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>Incomplete</source>
        <translation>不完整</translation>
    </message>
    <message>
        <source>No deadlock seen</source>
        <translation>未发现死锁</translation>
    </message>
    <message>
        <source>Possible deadlock</source>
        <translation>疑似死锁</translation>
    </message>
    <message>
        <source>one deadlock</source>
        <translation>1 个死锁</translation>
    </message>
    <message>
        <source>%1 deadlocks</source>
        <translation>%1 个死锁</translation>
    </message>
    <message>
        <source>one deadlock that has ended</source>
        <translation>1 个已结束的死锁</translation>
    </message>
    <message>
        <source>%1 deadlocks that have ended</source>
        <translation>%1 个已结束的死锁</translation>
    </message>
    <message>
        <source>one possible deadlock</source>
        <translation>1 个疑似死锁</translation>
    </message>
    <message>
        <source>%1 possible deadlocks</source>
        <translation>%1 个疑似死锁</translation>
    </message>
    <message>
        <source>no deadlock</source>
        <translation>没有死锁</translation>
    </message>
    <message>
        <source>one lost lease</source>
        <translation>1 次租约丢失</translation>
    </message>
    <message>
        <source>%1 lost leases</source>
        <translation>%1 次租约丢失</translation>
    </message>
    <message>
        <source>one thread waiting</source>
        <translation>1 个线程在等待</translation>
    </message>
    <message>
        <source>%1 threads waiting</source>
        <translation>%1 个线程在等待</translation>
    </message>
    <message>
        <source>Seen in %1: %2.</source>
        <translation>%1 内观察到：%2。</translation>
    </message>
    <message>
        <source>No lock operation was seen in %1.</source>
        <translation>%1 内没有看到任何锁操作。</translation>
    </message>
    <message>
        <source>%1 %2 %3.</source>
        <translation>%1%2%3。</translation>
    </message>
    <message>
        <source>One client</source>
        <translation>1 个客户端</translation>
    </message>
    <message>
        <source>Incomplete: %1 %2</source>
        <translation>不完整：%1%2</translation>
    </message>
    <message>
        <source>One command read</source>
        <translation>已读取 1 条命令</translation>
    </message>
    <message>
        <source>%1 commands read</source>
        <translation>已读取 %1 条命令</translation>
    </message>
    <message>
        <source>%1 holds “%2” and waits for “%3”</source>
        <translation>%1 持有“%2”并等待“%3”</translation>
    </message>
    <message>
        <source>%1 reads “%2” and waits to write it, so it waits for itself</source>
        <translation>%1 持有“%2”的读锁又等待写锁，因此在等它自己</translation>
    </message>
    <message>
        <source>It formed %1 into the trace.</source>
        <translation>它形成于追踪开始后 %1。</translation>
    </message>
    <message>
        <source>It formed before the trace began.</source>
        <translation>它在追踪开始前就已形成。</translation>
    </message>
    <message>
        <source>Deadlock that has ended</source>
        <translation>已结束的死锁</translation>
    </message>
    <message>
        <source>%1 It lasted %2.</source>
        <translation>%1持续了 %2。</translation>
    </message>
    <message>
        <source>%1 It formed %2 times.</source>
        <translation>%1共形成 %2 次。</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1。%2</translation>
    </message>
    <message>
        <source>frees one thread in all</source>
        <translation>总共解救 1 个线程</translation>
    </message>
    <message>
        <source>frees %1 threads in all</source>
        <translation>总共解救 %1 个线程</translation>
    </message>
    <message>
        <source>frees nobody for good</source>
        <translation>不能真正解救任何线程</translation>
    </message>
    <message>
        <source>Releasing “%1” wakes %2, and %3. %4 would go on as if it still held the lock.</source>
        <translation>释放“%1”会唤醒 %2，%3。%4 会继续运行，以为自己仍持有该锁。</translation>
    </message>
    <message>
        <source>Connections and their names cannot be listed without the right +client|list.</source>
        <translation>没有 +client|list 权限，无法列出连接及其名称。</translation>
    </message>
    <message>
        <source>No holder showed for %1. One with a fixed lease is silent until it unlocks.</source>
        <translation>%1 的持有者没有出现。使用固定租约的持有者在解锁前不会发出命令。</translation>
    </message>
    <message>
        <source>These only look like locks, and may be something else: %1.</source>
        <translation>这些只是看起来像锁，也可能是别的数据：%1。</translation>
    </message>
    <message>
        <source>Unlocks that found no such holder: %1. Each came from the wrong thread, or after a lease that began before the trace.</source>
        <translation>找不到对应持有者的解锁：%1 次。它们来自错误的线程，或其租约在追踪之前就已开始。</translation>
    </message>
    <message>
        <source>Holds that ran out, and that nobody came to unlock: %1.</source>
        <translation>到期后无人来解锁的持有：%1 次。</translation>
    </message>
    <message>
        <source>Under the default watchdog, a thread that was already waiting takes up to 30 s to show, which is longer than this trace.</source>
        <translation>在默认看门狗下，原本就在等待的线程最多要 30 秒才会出现，比这次追踪更长。</translation>
    </message>
    <message>
        <source>A holder with a fixed lease, and whoever already waited for it, stay silent until that lease ends.</source>
        <translation>使用固定租约的持有者，以及原本就在等它的线程，在该租约结束前都不会发出命令。</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Waits for</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Waited</source>
        <translation>已等待</translation>
    </message>
    <message>
        <source>Holds</source>
        <translation>持有</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>阻塞数</translation>
    </message>
    <message>
        <source>unknown holder</source>
        <translation>未知持有者</translation>
    </message>
    <message>
        <source>%1 (%2 readers)</source>
        <translation>%1（%2 个读者）</translation>
    </message>
    <message>
        <source>%1 (deadlocked)</source>
        <translation>%1（死锁）</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Names</source>
        <translation>名称数</translation>
    </message>
    <message>
        <source>Client</source>
        <translation>客户端</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Some of the cluster’s slots have no primary.</source>
        <translation>集群中有些槽没有主节点。</translation>
    </message>
    <message>
        <source>The lock has no expiry, so nothing renews it.</source>
        <translation>这把锁没有过期时间，因此不会被续期。</translation>
    </message>
    <message>
        <source>The lock was released, or ran out, before it was renewed.</source>
        <translation>这把锁在续期之前已被释放或已到期。</translation>
    </message>
    <message>
        <source>The lock’s lease was set again, but not by this holder while lockscope listened.</source>
        <translation>锁的租约被重新设置过，但 lockscope 监听期间不是这个持有者所为。</translation>
    </message>
    <message>
        <source>The lock was not renewed: its holder has stopped, or has a fixed lease and is silent.</source>
        <translation>这把锁没有被续期：持有者已停止，或使用固定租约而不发命令。</translation>
    </message>
    <message>
        <source>for a moment around the lock’s next renewal</source>
        <translation>（仅在该锁下一次续期前后的片刻）</translation>
    </message>
    <message>
        <source>Its host was not found. %1 A trace finds every client that does anything with a lock.</source>
        <translation>没有找到它的主机。%1追踪可以找到所有操作过锁的客户端。</translation>
    </message>
    <message>
        <source>It is at %1.</source>
        <translation>它位于 %1。</translation>
    </message>
    <message>
        <source>It was last seen at %1.</source>
        <translation>上次见到它是在 %1。</translation>
    </message>
    <message>
        <source>Its process is running.</source>
        <translation>它的进程正在运行。</translation>
    </message>
    <message>
        <source>Its process still has connections, and does not renew the lock: it is paused, or has a fixed lease.</source>
        <translation>它的进程仍有连接，但没有为锁续期：它已暂停，或使用固定租约。</translation>
    </message>
    <message>
        <source>Its process still has connections.</source>
        <translation>它的进程仍有连接。</translation>
    </message>
    <message>
        <source>Its process still has connections and has stopped renewing: it is paused, or its network has vanished. It may go on at any time.</source>
        <translation>它的进程仍有连接，但已停止续期：它已暂停，或其网络已中断。它随时可能继续运行。</translation>
    </message>
    <message>
        <source>Its process has no connections left: it is dead.</source>
        <translation>它的进程已没有任何连接：它已终止。</translation>
    </message>
    <message>
        <source>The connections that it had are all closed, so it is most likely dead. Others from that address are open.</source>
        <translation>它原有的连接都已关闭，很可能已终止。该地址还有其他连接。</translation>
    </message>
    <message>
        <source>Whether its process is still there is unknown.</source>
        <translation>无法得知它的进程是否还在。</translation>
    </message>
    <message>
        <source>That address is a proxy’s: other clients use the same connections.</source>
        <translation>该地址属于代理：其他客户端也在使用同样的连接。</translation>
    </message>
    <message>
        <source>Other clients share that address (%1), as on one host or behind a proxy or NAT.</source>
        <translation>还有其他客户端共用该地址（%1 个），同一主机上或代理、NAT 之后会如此。</translation>
    </message>
    <message>
        <source>under 1 %</source>
        <translation>不到 1 %</translation>
    </message>
    <message>
        <source>about %1 %</source>
        <translation>约 %1 %</translation>
    </message>
    <message>
        <source>%1 is a replica, which sees neither clients nor refusals. Trace its primary.</source>
        <translation>%1 是副本，看不到客户端和加锁被拒。请追踪它的主节点。</translation>
    </message>
    <message>
        <source>%1 is too busy to trace: it runs %2 commands a second on %3 of a core, and MONITOR would add %4.</source>
        <translation>%1 太忙，不能追踪：它每秒执行 %2 条命令，占用一个核的%3，MONITOR 还会增加%4。</translation>
    </message>
    <message>
        <source>%1 is at its memory limit, so what it buffers for a trace could make it evict keys or refuse writes.</source>
        <translation>%1 已达内存上限，为追踪所做的缓冲可能导致它淘汰键或拒绝写入。</translation>
    </message>
    <message>
        <source>This runs MONITOR on all %1 primaries %2.</source>
        <translation>这会在全部 %1 个主节点上运行 MONITOR%2。</translation>
    </message>
    <message>
        <source>This runs MONITOR %1.</source>
        <translation>这会运行 MONITOR%1。</translation>
    </message>
    <message>
        <source>At %1 commands a second, that takes %2 of the server’s core.</source>
        <translation>按每秒 %1 条命令计算，会占用服务器一个核的%2。</translation>
    </message>
    <message>
        <source>The server does not say how busy it is, so the cost is unknown: about 7 µs for each command that it runs.</source>
        <translation>服务器不透露自己有多忙，因此开销未知：它每执行一条命令约需 7 µs。</translation>
    </message>
    <message>
        <source>lockscope hangs up within a second if it falls behind or the server slows. It keeps lock operations only.</source>
        <translation>如果 lockscope 跟不上或服务器变慢，它会在一秒内断开。它只保留锁操作。</translation>
    </message>
    <message>
        <source>If this machine’s network vanishes meanwhile, the server cannot tell, and buffers all its traffic until the connection times out. To avoid that, trace beside the server: run “timeout 35 redis-cli monitor &gt; FILE” there, and open the file.</source>
        <translation>如果本机网络在此期间中断，服务器无从得知，会缓冲全部流量直到连接超时。为避免这种情况，请在服务器旁追踪：在那里运行“timeout 35 redis-cli monitor &gt; FILE”，再打开该文件。</translation>
    </message>
    <message>
        <source>A trace needs the right +ping, to see whether it keeps up. %1</source>
        <translation>追踪需要 +ping 权限，以判断自己是否跟得上。%1</translation>
    </message>
    <message>
        <source>%1 does not answer MONITOR as Redis does.</source>
        <translation>%1 对 MONITOR 的应答与 Redis 不同。</translation>
    </message>
    <message>
        <source>lockscope fell behind %1, and hung up so that it would not have to buffer.</source>
        <translation>lockscope 跟不上 %1，已断开以免它继续缓冲。</translation>
    </message>
    <message>
        <source>%1 slowed down, so lockscope hung up.</source>
        <translation>%1 变慢了，lockscope 已断开。</translation>
    </message>
    <message>
        <source>%1 became too busy to trace, so lockscope hung up.</source>
        <translation>%1 变得太忙，lockscope 已断开。</translation>
    </message>
    <message>
        <source>%1 does not offer MONITOR, as many hosted services and proxies do not. A trace needs it.</source>
        <translation>%1 不提供 MONITOR，许多托管服务和代理都是如此。追踪需要它。</translation>
    </message>
    <message>
        <source>A trace needs the right +monitor, which this user lacks on %1. For the names of connections it also needs +client|list.</source>
        <translation>追踪需要 +monitor 权限，该用户在 %1 上没有此权限。要获得连接名称还需要 +client|list。</translation>
    </message>
    <message>
        <source>The primaries changed.</source>
        <translation>主节点发生了变化。</translation>
    </message>
    <message>
        <source>It was stopped before its %1 were over.</source>
        <translation>未满 %1 就被停止。</translation>
    </message>
    <message>
        <source>%1 could not be read past line %2.</source>
        <translation>%1 在第 %2 行之后无法读取。</translation>
    </message>
    <message>
        <source>Time goes back in line %2 of %1.</source>
        <translation>%1 第 %2 行的时间发生了倒退。</translation>
    </message>
    <message>
        <source>Line %2 of %1 is damaged or cut off.</source>
        <translation>%1 的第 %2 行已损坏或被截断。</translation>
    </message>
    <message>
        <source>%1 Bad lines in all: %2.</source>
        <translation>%1损坏的行共 %2 行。</translation>
    </message>
    <message>
        <source>%1 has no line of MONITOR. Save a log with: redis-cli monitor &gt; FILE</source>
        <translation>%1 中没有 MONITOR 的输出行。保存日志的方法：redis-cli monitor &gt; FILE</translation>
    </message>
    <message>
        <source>It was stopped before the end.</source>
        <translation>尚未读完就被停止。</translation>
    </message>
    <message>
        <source>the standard input</source>
        <translation>标准输入</translation>
    </message>
    <message>
        <source>Cannot read %1: %2</source>
        <translation>无法读取 %1：%2</translation>
    </message>
    <message>
        <source>It is waiting for another Redisson lock. A trace shows which, and who holds that.</source>
        <translation>它正在等待另一把 Redisson 锁。追踪可以显示是哪一把、由谁持有。</translation>
    </message>
    <message>
        <source>It is idle in its pool, so the task that took the lock has ended without unlocking.</source>
        <translation>它在线程池中空闲，说明加锁的任务已结束却没有解锁。</translation>
    </message>
    <message>
        <source>This holder names no Java thread.</source>
        <translation>这个持有者不对应 Java 线程。</translation>
    </message>
    <message>
        <source>This is no Java thread dump. Make one on the holder’s host with: jstack PID</source>
        <translation>这不是 Java 线程转储。请在持有者的主机上运行：jstack PID</translation>
    </message>
    <message>
        <source>This dump has no thread #%1. That thread has ended without unlocking, or is a virtual one, which only “jcmd PID Thread.dump_to_file FILE” lists, or the dump is of another process.</source>
        <translation>这份转储中没有线程 #%1。该线程可能未解锁就已结束，或是只有“jcmd PID Thread.dump_to_file FILE”才会列出的虚拟线程，或者转储来自另一个进程。</translation>
    </message>
    <message>
        <source>Find the &amp;Holder&apos;s Host…</source>
        <translation>查找持有者的主机(&amp;H)…</translation>
    </message>
    <message>
        <source>Find host…</source>
        <translation>查找主机…</translation>
    </message>
    <message>
        <source>Show the Hol&amp;der&apos;s Stack…</source>
        <translation>显示持有者的调用栈(&amp;D)…</translation>
    </message>
    <message>
        <source>Show its stack from a thread dump…</source>
        <translation>从线程转储显示其调用栈…</translation>
    </message>
    <message>
        <source>At %1, “%2” was removed under %3, which found that out %4 later.</source>
        <translation>%1 时，“%2”在 %3 持有期间被删除，后者在 %4 之后才发现。</translation>
    </message>
    <message>
        <source>At %1, the lease on “%2” ran out under %3, which found that out %4 later.</source>
        <translation>%1 时，“%2”的租约在 %3 持有期间到期，后者在 %4 之后才发现。</translation>
    </message>
    <message>
        <source>They are not known to have all waited at one moment. If it still stands, a longer trace will tell.</source>
        <translation>无法确定它们曾在同一时刻都在等待。如果它仍然存在，更长的追踪可以确认。</translation>
    </message>
    <message>
        <source>%1 held a lock of “%2” and asked for one of “%3”; %4 did the reverse. If they ever wait for each other’s, they deadlock.</source>
        <translation>%1 持有“%2”的锁时申请了“%3”的锁；%4 正好相反。一旦互相等待对方的锁就会死锁。</translation>
    </message>
    <message>
        <source>%1 held “%2” and asked for “%3”; %4 did the reverse. If both ever wait at once, they deadlock.</source>
        <translation>%1 持有“%2”时申请了“%3”；%4 正好相反。一旦两者同时等待就会死锁。</translation>
    </message>
    <message>
        <source>“%1” is not a time. Write it as 2027-01-04T03:15:00, with Z or an offset unless it is local.</source>
        <translation>“%1”不是时间。请写成 2027-01-04T03:15:00；若不是本地时间，请加上 Z 或时区偏移。</translation>
    </message>
    <message>
        <source>“%1” is not a size. Write it as 200MB or 2GB.</source>
        <translation>“%1”不是大小。请写成 200MB 或 2GB。</translation>
    </message>
    <message>
        <source>from %1 to %2 UTC, for %3</source>
        <translation>从 %1 到 %2 UTC，共 %3</translation>
    </message>
    <message>
        <source>from %1, and still at %2 UTC, after %3</source>
        <translation>从 %1 起，到 %2 UTC 仍未结束，已持续 %3</translation>
    </message>
    <message>
        <source>Held since</source>
        <translation>持有起始</translation>
    </message>
    <message>
        <source>%1 UTC or earlier</source>
        <translation>%1 UTC 或更早</translation>
    </message>
    <message>
        <source>Most waiting</source>
        <translation>最多等待数</translation>
    </message>
    <message>
        <source>%1, with %2 waiting.</source>
        <translation>%1，%2 个在等待。</translation>
    </message>
    <message>
        <source>Last seen stuck</source>
        <translation>最后一次观察到卡住</translation>
    </message>
    <message>
        <source>- **At %1 UTC:** %2: %3</source>
        <translation>- **%1 UTC 时：**%2：%3</translation>
    </message>
    <message>
        <source>held_long goes with names alone. Give the other keys a rule of their own.</source>
        <translation>held_long 只能与 names 搭配。请把其他键写在单独的规则里。</translation>
    </message>
    <message>
        <source>--blocked needs to see waiters. %1</source>
        <translation>--blocked 需要能看到等待者。%1</translation>
    </message>
    <message>
        <source>This user may not read keys that could be locks. Allow it to, or name the locks that it may read with --match.</source>
        <translation>此用户无权读取一些可能是锁的键。请授予权限，或用 --match 指定它可以读取的锁。</translation>
    </message>
    <message>
        <source>The server is slow to answer.</source>
        <translation>服务器响应缓慢。</translation>
    </message>
    <message>
        <source>there is no such file</source>
        <translation>该文件不存在</translation>
    </message>
    <message>
        <source>nothing has been recorded in it yet</source>
        <translation>其中尚未录制任何内容</translation>
    </message>
    <message>
        <source>it is damaged at that moment</source>
        <translation>该时刻的数据已损坏</translation>
    </message>
    <message>
        <source>The recording %1 cannot be used: %2.</source>
        <translation>无法使用录制文件 %1：%2。</translation>
    </message>
    <message>
        <source>Nobody was watching at that moment.</source>
        <translation>该时刻无人监视。</translation>
    </message>
    <message>
        <source>Not all keys had been scanned.</source>
        <translation>当时尚未扫描完所有键。</translation>
    </message>
    <message>
        <source>another lockscope is writing to it</source>
        <translation>另一个 lockscope 正在写入它</translation>
    </message>
    <message>
        <source>its folder cannot be written to, or the disk is full</source>
        <translation>其文件夹不可写，或磁盘已满</translation>
    </message>
    <message>
        <source>it is of the names “%1” on %2</source>
        <translation>它录制的是 %2 上名称为“%1”的锁</translation>
    </message>
    <message>
        <source>it has moments that are later than this machine&apos;s clock</source>
        <translation>其中有晚于本机时钟的时刻</translation>
    </message>
    <message>
        <source>Blocking</source>
        <translation>阻塞他人</translation>
    </message>
    <message>
        <source>1 lock is stuck</source>
        <translation>1 个锁已卡住</translation>
    </message>
    <message>
        <source>1 lock is stuck, and 1 process waits behind it</source>
        <translation>1 个锁已卡住，1 个进程在等待它</translation>
    </message>
    <message>
        <source>1 lock is stuck, and %1 processes wait behind it</source>
        <translation>1 个锁已卡住，%1 个进程在等待它</translation>
    </message>
    <message>
        <source>%1 locks are stuck</source>
        <translation>%1 个锁已卡住</translation>
    </message>
    <message>
        <source>%1 locks are stuck, and 1 process waits behind them</source>
        <translation>%1 个锁已卡住，1 个进程在等待它们</translation>
    </message>
    <message>
        <source>%1 locks are stuck, and %2 processes wait behind them</source>
        <translation>%1 个锁已卡住，%2 个进程在等待它们</translation>
    </message>
    <message>
        <source>The server cannot be seen</source>
        <translation>看不到服务器</translation>
    </message>
    <message>
        <source>No stuck lock found, but not all can be seen</source>
        <translation>未发现卡住的锁，但并非全部可见</translation>
    </message>
    <message>
        <source>None is stuck yet; one has blocked others for %1</source>
        <translation>尚无锁卡住；有一个已阻塞他人 %1</translation>
    </message>
    <message>
        <source>No stuck lock found</source>
        <translation>未发现卡住的锁</translation>
    </message>
    <message>
        <source>%1 can be seen again</source>
        <translation>%1 已恢复可见</translation>
    </message>
    <message>
        <source>%1 cannot be seen</source>
        <translation>看不到 %1</translation>
    </message>
    <message>
        <source>%1 is no longer stuck on %2</source>
        <translation>%2 上的 %1 已不再卡住</translation>
    </message>
    <message>
        <source>%1 is stuck on %2</source>
        <translation>%2 上的 %1 已卡住</translation>
    </message>
    <message>
        <source>It was out of sight for %1.</source>
        <translation>不可见持续了 %1。</translation>
    </message>
    <message>
        <source>It was stuck for %1.</source>
        <translation>卡住持续了 %1。</translation>
    </message>
    <message>
        <source>A rule says that it is held for long on purpose. The holder&apos;s process is alive.</source>
        <translation>有规则表明它是有意长期持有的。持有者的进程仍在运行。</translation>
    </message>
    <message>
        <source>Wake its waiters. That does no harm.</source>
        <translation>唤醒它的等待者。这不会造成损害。</translation>
    </message>
    <message>
        <source>Restart one holder&apos;s process, or release one lock of the cycle.</source>
        <translation>重启其中一个持有者的进程，或释放环中的一个锁。</translation>
    </message>
    <message>
        <source>Remove the first waiter from the queue.</source>
        <translation>把第一个等待者移出队列。</translation>
    </message>
    <message>
        <source>Wait for it to expire, or release it if its holder&apos;s process is gone.</source>
        <translation>等它过期；若持有者的进程已不存在，可释放它。</translation>
    </message>
    <message>
        <source>Give its holder the watchdog or a longer lease. A release does not help.</source>
        <translation>让持有者使用看门狗或更长的租期。释放没有帮助。</translation>
    </message>
    <message>
        <source>Check whether its holder still works. If not, release it.</source>
        <translation>检查持有者是否仍在工作。若不是，就释放它。</translation>
    </message>
    <message>
        <source>Check whether a holder has died. If one has, give its permit back.</source>
        <translation>检查是否有持有者已终止。若有，归还它的许可。</translation>
    </message>
    <message>
        <source>Trace to find its holder&apos;s host and any deadlock. Release it only if the thread hangs or is gone.</source>
        <translation>通过追踪找出持有者的主机和可能的死锁。仅当线程挂起或已不存在时才释放。</translation>
    </message>
    <message>
        <source>Find its holder&apos;s host and look at the thread. Release it only if that hangs or is gone.</source>
        <translation>找到持有者的主机并查看该线程。仅当它挂起或已不存在时才释放。</translation>
    </message>
    <message>
        <source>Steady</source>
        <translation>平稳</translation>
    </message>
    <message>
        <source>Rising</source>
        <translation>上升</translation>
    </message>
    <message>
        <source>Falling</source>
        <translation>下降</translation>
    </message>
    <message>
        <source>All others</source>
        <translation>其余全部</translation>
    </message>
    <message>
        <source>In the last 30 s. It is a lower bound where releases are not announced.</source>
        <translation>最近 30 秒内。若释放没有通知，则为下限。</translation>
    </message>
    <message>
        <source>Contention</source>
        <translation>争用率</translation>
    </message>
    <message>
        <source>The share of sampled holds that had a waiter, in the last 30 s.</source>
        <translation>最近 30 秒内，采样到的持有中有等待者的比例。</translation>
    </message>
    <message>
        <source>Trend</source>
        <translation>趋势</translation>
    </message>
    <message>
        <source>Releases a second, over the last five minutes.</source>
        <translation>最近五分钟内每秒的释放次数。</translation>
    </message>
    <message>
        <source>No stored event matches.</source>
        <translation>没有匹配的已存事件。</translation>
    </message>
    <message>
        <source>Mark as Held Long b&amp;y Design…</source>
        <translation>标记为有意长期持有(&amp;Y)…</translation>
    </message>
    <message>
        <source>Contended</source>
        <translation>有争用</translation>
    </message>
    <message>
        <source>Healthy</source>
        <translation>健康</translation>
    </message>
    <message>
        <source>1 process</source>
        <translation>1 个进程</translation>
    </message>
    <message>
        <source>%1 processes</source>
        <translation>%1 个进程</translation>
    </message>
    <message>
        <source>The server could not be seen</source>
        <translation>看不到服务器</translation>
    </message>
    <message>
        <source>It needs its password. Click to enter it.</source>
        <translation>需要密码。点击输入。</translation>
    </message>
    <message>
        <source>not seen</source>
        <translation>不可见</translation>
    </message>
    <message>
        <source>connecting</source>
        <translation>连接中</translation>
    </message>
    <message>
        <source>%1 stuck</source>
        <translation>%1 个卡住</translation>
    </message>
    <message>
        <source>partly seen</source>
        <translation>部分可见</translation>
    </message>
    <message>
        <source>A recording, or for the Load test page a scenario, a built-in name or a result.</source>
        <translation>录制文件；或用于压测页面的场景、内置名称或结果。</translation>
    </message>
    <message>
        <source>Retries</source>
        <translation>重试次数</translation>
    </message>
    <message>
        <source>It must be a duration, such as 3000 or PT3S.</source>
        <translation>必须是时长，例如 3000 或 PT3S。</translation>
    </message>
    <message>
        <source>Only ConstantDelay, EqualJitterDelay and FullJitterDelay can be imitated.</source>
        <translation>只能模拟 ConstantDelay、EqualJitterDelay 和 FullJitterDelay。</translation>
    </message>
    <message>
        <source>token %1 · %2</source>
        <translation>令牌 %1 · %2</translation>
    </message>
    <message>
        <source>%1 (%2, %3 cores)</source>
        <translation>%1（%2，%3 核）</translation>
    </message>
    <message>
        <source>Write these settings under a line [%1].</source>
        <translation>请把这些设置写在 [%1] 一行之下。</translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Uniform</source>
        <translation>均匀分布</translation>
    </message>
    <message>
        <source>from</source>
        <translation>从</translation>
    </message>
    <message>
        <source>to</source>
        <translation>到</translation>
    </message>
    <message>
        <source>Exponential</source>
        <translation>指数分布</translation>
    </message>
    <message>
        <source>mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Long tail</source>
        <translation>长尾</translation>
    </message>
    <message>
        <source>Key skew</source>
        <translation>键的倾斜度</translation>
    </message>
    <message>
        <source>How much more often the first names are wanted than the rest.</source>
        <translation>靠前的名称比其余名称被请求得频繁多少。</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Zipf</source>
        <translation>Zipf</translation>
    </message>
    <message>
        <source>exponent</source>
        <translation>指数</translation>
    </message>
    <message>
        <source>Hot keys</source>
        <translation>热点键</translation>
    </message>
    <message>
        <source>keys</source>
        <translation>键数</translation>
    </message>
    <message>
        <source>share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Varying</source>
        <translation>可变</translation>
    </message>
    <message>
        <source>How long a holder works before it unlocks, or takes an inner lock.</source>
        <translation>持有者在解锁或获取内层锁之前工作多久。</translation>
    </message>
    <message>
        <source>After a timeout</source>
        <translation>超时之后</translation>
    </message>
    <message>
        <source>A retry lets go of every lock, pauses, and starts again.</source>
        <translation>重试会释放所有锁，暂停，然后从头开始。</translation>
    </message>
    <message>
        <source>Give up</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Clock skew</source>
        <translation>时钟偏差</translation>
    </message>
    <message>
        <source>Reply timeout</source>
        <translation>应答超时</translation>
    </message>
    <message>
        <source>First pause</source>
        <translation>首次间隔</translation>
    </message>
    <message>
        <source>Longest pause</source>
        <translation>最长间隔</translation>
    </message>
    <message>
        <source>Equal</source>
        <translation>等量</translation>
    </message>
    <message>
        <source>Full</source>
        <translation>完全</translation>
    </message>
    <message>
        <source>Connections</source>
        <translation>连接数</translation>
    </message>
    <message>
        <source>Subscriptions</source>
        <translation>订阅数</translation>
    </message>
    <message>
        <source>Their timeout</source>
        <translation>订阅超时</translation>
    </message>
    <message>
        <source>A count, or a share of the attempts such as 1%.</source>
        <translation>次数，或占尝试次数的比例，例如 1%。</translation>
    </message>
    <message>
        <source>only from faults</source>
        <translation>仅限故障所致</translation>
    </message>
    <message>
        <source>each is a miss</source>
        <translation>每次都算未达标</translation>
    </message>
    <message>
        <source>Maximum lost leases</source>
        <translation>最多丢失租约数</translation>
    </message>
    <message>
        <source>Maximum starved waits</source>
        <translation>最多饥饿次数</translation>
    </message>
    <message>
        <source>Longest stall</source>
        <translation>最长停滞</translation>
    </message>
    <message>
        <source>Contenders wait, and no holder is at work.</source>
        <translation>竞争者在等待，而没有持有者在工作。</translation>
    </message>
    <message>
        <source>The range of “take” must go upwards, from 1 or more.</source>
        <translation>“take”的范围必须递增，且至少从 1 开始。</translation>
    </message>
    <message>
        <source>“retry” follows a timeout, so it needs a “wait”.</source>
        <translation>“retry”发生在超时之后，因此需要“wait”。</translation>
    </message>
    <message>
        <source>Only Redisson’s single locks and MultiLocks can be nested, and only if they expire.</source>
        <translation>只有 Redisson 的单锁和 MultiLock 可以嵌套，且必须会过期。</translation>
    </message>
    <message>
        <source>A group may have up to %1 inner locks.</source>
        <translation>一个组最多可有 %1 把内层锁。</translation>
    </message>
    <message>
        <source>This lock shares names with an outer one of another kind, so a contender would wait for itself. Give it another “key”.</source>
        <translation>这把锁与另一种类的外层锁名称重叠，竞争者会等待自己。请给它另一个“key”。</translation>
    </message>
    <message>
        <source>Write the two ends of the search, such as 10..2000 or 1ms..50ms.</source>
        <translation>请写出搜索的两端，例如 10..2000 或 1ms..50ms。</translation>
    </message>
    <message>
        <source>The ends of a search must differ, by a factor of up to a billion.</source>
        <translation>搜索的两端必须不同，且相差不超过十亿倍。</translation>
    </message>
    <message>
        <source>Write { times = 3, backoff = &quot;50ms&quot; }.</source>
        <translation>请写成 { times = 3, backoff = &quot;50ms&quot; }。</translation>
    </message>
    <message>
        <source>Write a whole number from 0, or a share up to &quot;100%&quot;, such as &quot;0.5%&quot;.</source>
        <translation>请写从 0 起的整数，或不超过 &quot;100%&quot; 的比例，例如 &quot;0.5%&quot;。</translation>
    </message>
    <message>
        <source>Write a whole number, or { uniform = [1, 5] }.</source>
        <translation>请写整数，或 { uniform = [1, 5] }。</translation>
    </message>
    <message>
        <source>The client waits on %1 channels, which is all that Redisson allows it. Raise subscriptionConnectionPoolSize or subscriptionsPerConnection.</source>
        <translation>该客户端正在 %1 个频道上等待，已达 Redisson 允许的上限。请调大 subscriptionConnectionPoolSize 或 subscriptionsPerConnection。</translation>
    </message>
    <message>
        <source>many short holds</source>
        <translation>多次短暂持有</translation>
    </message>
    <message>
        <source>client %1</source>
        <translation>客户端 %1</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>重叠</translation>
    </message>
    <message>
        <source>No value of %1 that was tried always passes: %2</source>
        <translation>试过的 %1 值中没有一个总能通过：%2</translation>
    </message>
    <message>
        <source>The limit was not reached: %1 passed every time, and %2</source>
        <translation>未达到极限：%1 每次都通过，且%2</translation>
    </message>
    <message>
        <source>The limit of %1 is between %2, which passed every time, and %3, which failed every time; %4</source>
        <translation>%1 的极限介于 %2（每次都通过）和 %3（每次都失败）之间；%4</translation>
    </message>
    <message>
        <source>Passes</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>Fails</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Run %1 of the search (%2)</source>
        <translation>搜索的第 %1 次运行（%2）</translation>
    </message>
    <message>
        <source>%1. That is within the noise, so a repeat may name another value: find the limit instead.</source>
        <translation>%1。这在噪声范围之内，重复一次可能得到别的值：请改用查找极限。</translation>
    </message>
    <message>
        <source>Search for the limit</source>
        <translation>查找极限</translation>
    </message>
    <message>
        <source>this topology</source>
        <translation>此拓扑</translation>
    </message>
    <message>
        <source>these faults</source>
        <translation>这些故障</translation>
    </message>
    <message>
        <source>round trips over 2 ms</source>
        <translation>超过 2 ms 的往返时间</translation>
    </message>
    <message>
        <source>over 1,200 contenders</source>
        <translation>超过 1,200 个竞争者</translation>
    </message>
    <message>
        <source>changed client settings</source>
        <translation>改动过的客户端设置</translation>
    </message>
    <message>
        <source>holds under 1 ms</source>
        <translation>不足 1 ms 的持有</translation>
    </message>
    <message>
        <source>spin locks</source>
        <translation>自旋锁</translation>
    </message>
    <message>
        <source>fenced locks</source>
        <translation>防护锁</translation>
    </message>
    <message>
        <source>members that are not plain locks</source>
        <translation>非普通锁的成员</translation>
    </message>
    <message>
        <source>re-entry</source>
        <translation>重入</translation>
    </message>
    <message>
        <source>Server latency p50</source>
        <translation>服务器延迟 p50</translation>
    </message>
    <message>
        <source>Server latency p99</source>
        <translation>服务器延迟 p99</translation>
    </message>
    <message>
        <source>Stall</source>
        <translation>停滞</translation>
    </message>
    <message>
        <source>%1 missed its threshold of %2, where timeouts count as misses (%3)</source>
        <translation>%1 未达到阈值 %2，其中超时计为未达标（%3 次）</translation>
    </message>
    <message>
        <source>no error came without a fault</source>
        <translation>没有与故障无关的错误</translation>
    </message>
    <message>
        <source>one call ended in an error</source>
        <translation>有一次调用出错</translation>
    </message>
    <message>
        <source>%1 calls ended in an error</source>
        <translation>有 %1 次调用出错</translation>
    </message>
    <message>
        <source>no lease was lost without a fault</source>
        <translation>没有与故障无关的租约丢失</translation>
    </message>
    <message>
        <source>no waiter starved without a fault</source>
        <translation>没有与故障无关的饥饿</translation>
    </message>
    <message>
        <source>nothing stalled without a fault</source>
        <translation>没有与故障无关的停滞</translation>
    </message>
    <message>
        <source>contenders were deadlocked for %1</source>
        <translation>竞争者死锁了 %1</translation>
    </message>
    <message>
        <source>contenders stalled for %1, with no holder at work</source>
        <translation>竞争者停滞了 %1，期间没有持有者在工作</translation>
    </message>
    <message>
        <source>The limit of %1 is sought from %2 to %3, in about a dozen runs and at most %4. In each, %5</source>
        <translation>在 %2 到 %3 之间查找 %1 的极限，约需十来次运行，最多 %4 次。每次运行中，%5</translation>
    </message>
    <message>
        <source>Too few threads for %1: they allow %2.</source>
        <translation>线程不足以承载 %1：最多允许 %2。</translation>
    </message>
    <message>
        <source>The hottest key cannot carry %1: it allows %2.</source>
        <translation>最热的键无法承载 %1：最多允许 %2。</translation>
    </message>
    <message>
        <source>Threads and keys allow at most %1.</source>
        <translation>线程和键最多允许 %1。</translation>
    </message>
    <message>
        <source>Only the server’s speed limits this load.</source>
        <translation>只有服务器的速度会限制此负载。</translation>
    </message>
    <message>
        <source>one wait cycle</source>
        <translation>一个等待环</translation>
    </message>
    <message>
        <source>%1 wait cycles</source>
        <translation>%1 个等待环</translation>
    </message>
    <message>
        <source>contenders left waiting</source>
        <translation>仍在等待的竞争者</translation>
    </message>
    <message>
        <source>one error</source>
        <translation>一个错误</translation>
    </message>
    <message>
        <source>%1 errors</source>
        <translation>%1 个错误</translation>
    </message>
    <message>
        <source>one starved wait</source>
        <translation>一次饥饿等待</translation>
    </message>
    <message>
        <source>%1 starved waits</source>
        <translation>%1 次饥饿等待</translation>
    </message>
    <message>
        <source>%1, with %2</source>
        <translation>%1，伴有%2</translation>
    </message>
    <message>
        <source>Stopped after %1</source>
        <translation>运行 %1 后停止</translation>
    </message>
    <message>
        <source>, and </source>
        <translation>，以及</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>%1 With locks taken in random order, another run can still collapse.</source>
        <translation>%1由于加锁顺序随机，下一次运行仍可能崩溃。</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>Not compared with real Redisson: %1</source>
        <translation>未与真实 Redisson 对比：%1</translation>
    </message>
    <message>
        <source>deadlocks among nested locks</source>
        <translation>嵌套锁之间的死锁</translation>
    </message>
    <message>
        <source>the server’s latency, of %1 on average</source>
        <translation>服务器延迟（平均 %1）</translation>
    </message>
    <message>
        <source>a stall of %1 after a fault (%2)</source>
        <translation>故障（%2）之后 %1 的停滞</translation>
    </message>
    <message>
        <source>a deadlock of %1</source>
        <translation>%1 的死锁</translation>
    </message>
    <message>
        <source>a stall of %1</source>
        <translation>%1 的停滞</translation>
    </message>
    <message>
        <source>not to scale</source>
        <translation>未按比例</translation>
    </message>
    <message>
        <source>times</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>pause</source>
        <translation>间隔</translation>
    </message>
    <message>
        <source>%1. Between the two it went both ways, and longer runs would narrow that</source>
        <translation>%1。两者之间有通过也有失败，延长运行时间可以缩小这个范围</translation>
    </message>
    <message>
        <source>The limit is not confirmed: %1 passed, but the search ended before it had repeated the edge</source>
        <translation>极限未经确认：%1 通过了，但搜索在重复验证边界之前就结束了</translation>
    </message>
    <message>
        <source>nobody got through</source>
        <translation>没有任何竞争者完成加锁</translation>
    </message>
    <message>
        <source>only %1 of the %2 arrivals of %3 got their locks</source>
        <translation>%3 的 %2 个请求中只有 %1 个拿到了锁</translation>
    </message>
    <message>
        <source>%1 had no wait to measure</source>
        <translation>%1 没有可测量的等待</translation>
    </message>
    <message>
        <source>%1, not counting %2 that a fault or a threshold accounts for</source>
        <translation>%1，不含由故障或阈值解释的 %2 次</translation>
    </message>
    <message>
        <source>Redisson’s connection pool</source>
        <translation>Redisson 的连接池</translation>
    </message>
    <message>
        <source>Install redis-server with apt, or valkey with dnf.</source>
        <translation>请用 apt 安装 redis-server，或用 dnf 安装 valkey。</translation>
    </message>
    <message>
        <source>Install one with “brew install redis”.</source>
        <translation>请用“brew install redis”安装。</translation>
    </message>
    <message>
        <source>A batch file cannot take an argument with a line break or any of %1 as text, nor have a percent sign in its path.</source>
        <translation>批处理文件无法把含有换行或 %1 中任一字符的参数当作文本，其路径也不能含有百分号。</translation>
    </message>
    <message>
        <source>They have no Windows build, so run one in WSL or Docker, and connect to it.</source>
        <translation>两者都没有 Windows 版本，请在 WSL 或 Docker 中运行一个，再连接到它。</translation>
    </message>
    <message>
        <source>Unix sockets are not supported on Windows</source>
        <translation>Windows 上不支持 Unix 套接字</translation>
    </message>
    <message>
        <source>Locks that never expire can be taken only on a sandbox or a disposable server.</source>
        <translation>永不过期的锁只能在沙箱或一次性服务器上使用。</translation>
    </message>
    <message>
        <source>Timers were %1 late, too coarse for holds of %2, which took %3</source>
        <translation>定时器晚了 %1，对 %2 的持有时间来说太粗，实际持有了 %3</translation>
    </message>
    <message>
        <source>Is this server disposable?</source>
        <translation>这是一次性服务器吗？</translation>
    </message>
    <message>
        <source>Nobody depends on it</source>
        <translation>没有人依赖它</translation>
    </message>
    <message>
        <source>Load tests and lessons will run on it without asking, as on a sandbox. Its nodes are never stopped. This lasts until you close the padlock or change the server.</source>
        <translation>压测和课程将像在沙箱上一样直接在它上面运行，不再询问。它的节点不会被停止。恢复只读或更换服务器后，此设置即失效。</translation>
    </message>
</context>
<context>
    <name>lockscope::Deployment</name>
    <message>
        <source>The sandbox was closed.</source>
        <translation>沙箱已关闭。</translation>
    </message>
    <message>
        <source>It has not found its peers.</source>
        <translation>它还没有找到其他节点。</translation>
    </message>
    <message>
        <source>The sandbox node %1 is not ready. %2</source>
        <translation>沙箱节点 %1 尚未就绪。%2</translation>
    </message>
</context>
<context>
    <name>lockscope::Sandbox</name>
    <message>
        <source>it gave no reason</source>
        <translation>它没有给出原因</translation>
    </message>
    <message>
        <source>%1 did not start: %2</source>
        <translation>%1 未能启动：%2</translation>
    </message>
    <message>
        <source>The sandbox cannot write to %1: %2</source>
        <translation>沙箱无法写入 %1：%2</translation>
    </message>
    <message>
        <source>LOCKSCOPE_REDIS_SERVER names %1, which was not found or cannot be run.</source>
        <translation>LOCKSCOPE_REDIS_SERVER 指定的 %1 不存在或无法运行。</translation>
    </message>
    <message>
        <source>A sandbox needs redis-server or valkey-server, and neither was found. %1 Load tests and lessons that stop no node can also use a server that you name as disposable.</source>
        <translation>沙箱需要 redis-server 或 valkey-server，但两者都未找到。%1不停止节点的压测和课程也可以使用你指定的一次性服务器。</translation>
    </message>
</context>
<context>
    <name>lockscope::inspect::ReleaseWatch</name>
    <message>
        <source>It has just been renewed or taken again. Its holder is alive, and a release will not stop it.</source>
        <translation>它刚被续期或重新加锁。持有者还活着，释放并不能让它停下。</translation>
    </message>
    <message>
        <source>The hold that was shown has ended or changed, so it is no longer offered for release.</source>
        <translation>之前显示的那次持有已结束或已改变，因此不能再释放。</translation>
    </message>
    <message>
        <source>A permit has been taken or given back, so none is offered any more.</source>
        <translation>已有许可被获取或归还，因此不再提供归还。</translation>
    </message>
</context>
<context>
    <name>lockscope::redis::Node</name>
    <message>
        <source>it is no longer the primary</source>
        <translation>它已不再是主节点</translation>
    </message>
</context>
<context>
    <name>lockscope::redis::NodeConnection</name>
    <message>
        <source>The connection to %1 was closed.</source>
        <translation>与 %1 的连接已关闭。</translation>
    </message>
    <message>
        <source>Lost the connection to %1.</source>
        <translation>与 %1 的连接已断开。</translation>
    </message>
    <message>
        <source>%1 has no password, but one was given.</source>
        <translation>%1 没有设置密码，却提供了密码。</translation>
    </message>
    <message>
        <source>%1 did not accept the user name or password.</source>
        <translation>%1 不接受该用户名或密码。</translation>
    </message>
    <message>
        <source>%1 needs a password.</source>
        <translation>%1 需要密码。</translation>
    </message>
    <message>
        <source>Cannot use %1. %2</source>
        <translation>无法使用 %1。%2</translation>
    </message>
    <message>
        <source>a channel has moved to another node</source>
        <translation>有频道已迁移到另一个节点</translation>
    </message>
    <message>
        <source>it sent a reply that was not asked for</source>
        <translation>它发来了未经请求的回复</translation>
    </message>
    <message>
        <source>no reply within %1</source>
        <translation>%1 内没有回复</translation>
    </message>
    <message>
        <source>Lost the connection to %1: %2.</source>
        <translation>与 %1 的连接已断开：%2。</translation>
    </message>
    <message>
        <source>Cannot reach %1: %2.</source>
        <translation>无法连接 %1：%2。</translation>
    </message>
    <message>
        <source>If it uses TLS, write rediss://.</source>
        <translation>如果它使用 TLS，请写 rediss://。</translation>
    </message>
    <message>
        <source>It is mapped to %1 (--map).</source>
        <translation>它被映射到 %1（--map）。</translation>
    </message>
    <message>
        <source>The server announced that address. If the node is up, and has another address from here, give --map %1=HOST:PORT.</source>
        <translation>该地址由服务器通告。如果节点正常，且从这里要用另一个地址访问，请给出 --map %1=HOST:PORT。</translation>
    </message>
    <message>
        <source>%1 is a proxy, such as twemproxy, that hangs up on %2.</source>
        <translation>%1 是 twemproxy 之类的代理，收到 %2 就会断开连接。</translation>
    </message>
    <message>
        <source>no TLS handshake within %1, so it may not use TLS, and need redis://</source>
        <translation>%1 内没有 TLS 握手，因此它可能未使用 TLS，需要 redis://</translation>
    </message>
    <message>
        <source>It may want a client certificate, or another one (--cert, --key).</source>
        <translation>它可能需要客户端证书，或另一张证书（--cert、--key）。</translation>
    </message>
    <message>
        <source>If it is a proxy such as twemproxy, leave out the database.</source>
        <translation>如果它是 twemproxy 之类的代理，请去掉数据库编号。</translation>
    </message>
</context>
<context>
    <name>lockscope::redis::PasswordCommand</name>
    <message>
        <source>The password command printed more than 64 KiB.</source>
        <translation>密码命令的输出超过 64 KiB。</translation>
    </message>
    <message>
        <source>The password command could not be started.</source>
        <translation>无法启动密码命令。</translation>
    </message>
    <message>
        <source>The password command did not end within %1. It cannot ask questions on the terminal.</source>
        <translation>密码命令未在 %1 内结束。它不能在终端上提问。</translation>
    </message>
    <message>
        <source>The password command was killed.</source>
        <translation>密码命令被终止。</translation>
    </message>
    <message>
        <source>The password command ended with status %1. Run it in a shell to see why.</source>
        <translation>密码命令以状态 %1 结束。请在 shell 中运行它以查看原因。</translation>
    </message>
    <message>
        <source>The password command printed no password on its first line.</source>
        <translation>密码命令的第一行没有输出密码。</translation>
    </message>
</context>
<context>
    <name>lockscope::redis::TcpSocket</name>
    <message>
        <source>the proxy %1 failed: %2</source>
        <translation>代理 %1 出错：%2</translation>
    </message>
    <message>
        <source>TLS failed: %1</source>
        <translation>TLS 失败：%1</translation>
    </message>
    <message>
        <source>A Unix socket must be the address in the URL, and takes neither TLS nor a proxy.</source>
        <translation>Unix 套接字必须是 URL 中的地址，且不能使用 TLS 或代理。</translation>
    </message>
    <message>
        <source>TLS failed: %1. Check that --key belongs to --cert</source>
        <translation>TLS 失败：%1。请检查 --key 是否与 --cert 配对</translation>
    </message>
    <message>
        <source>TLS failed: %1. If it does not use TLS, write redis://. If it wants a client certificate, give --cert and --key</source>
        <translation>TLS 失败：%1。如果它未使用 TLS，请写 redis://。如果它需要客户端证书，请给出 --cert 和 --key</translation>
    </message>
</context>
<context>
    <name>lockscope::redis::Transport</name>
    <message>
        <source>the link was cut</source>
        <translation>链路被切断</translation>
    </message>
    <message>
        <source>the link is cut</source>
        <translation>链路处于切断状态</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Alarms</name>
    <message>
        <source>Mute Alarms for an &amp;Hour</source>
        <translation>警报静音一小时(&amp;H)</translation>
    </message>
    <message>
        <source>Mu&amp;te Alarms</source>
        <translation>警报静音(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Show lockscope</source>
        <translation>显示 lockscope(&amp;S)</translation>
    </message>
    <message>
        <source>another server</source>
        <translation>另一台服务器</translation>
    </message>
    <message>
        <source>%1 stuck on %2 servers</source>
        <translation>%2 台服务器上 %1 个卡住</translation>
    </message>
    <message>
        <source>%1 stuck</source>
        <translation>%1 个卡住</translation>
    </message>
    <message>
        <source>%1 stuck on %2</source>
        <translation>%2 上 %1 个卡住</translation>
    </message>
    <message>
        <source>1 server not seen</source>
        <translation>1 台服务器不可见</translation>
    </message>
    <message>
        <source>%1 servers not seen</source>
        <translation>%1 台服务器不可见</translation>
    </message>
    <message>
        <source>Stuck locks: %1 · Servers not seen: %2</source>
        <translation>卡住的锁：%1 · 不可见的服务器：%2</translation>
    </message>
    <message>
        <source>%1 locks are no longer stuck on %2</source>
        <translation>%2 上的 %1 个锁已不再卡住</translation>
    </message>
    <message>
        <source>%1 locks have become stuck on %2</source>
        <translation>%2 上有 %1 个锁卡住了</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::AuditPane</name>
    <message>
        <source>Audit log</source>
        <translation>审计日志</translation>
    </message>
    <message>
        <source>The audit log is empty. Each attempt to release a lock will be listed here.</source>
        <translation>审计日志为空。每次释放锁的尝试都会列在这里。</translation>
    </message>
    <message>
        <source>The selected attempt</source>
        <translation>所选的尝试</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::BlockingPane</name>
    <message>
        <source>deadlocked</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>The threads below it, at any depth.</source>
        <translation>它下方各层的线程总数。</translation>
    </message>
    <message>
        <source>Costs and plots</source>
        <translation>开销与图表</translation>
    </message>
    <message>
        <source>Who waits for whom</source>
        <translation>谁在等谁</translation>
    </message>
    <message>
        <source>No thread was seen waiting when the trace ended.</source>
        <translation>追踪结束时没有看到等待中的线程。</translation>
    </message>
    <message>
        <source>A trace shows who waits for whom, finds deadlocks, and puts hosts in place of client ids. Start one with Trace, above the list.</source>
        <translation>追踪会显示谁在等谁、找出死锁，并用主机代替客户端 ID。点击列表上方的“追踪”即可开始。</translation>
    </message>
    <message>
        <source>There has been no trace of this server yet.</source>
        <translation>还没有追踪过这台服务器。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ChartView</name>
    <message>
        <source>now</source>
        <translation>现在</translation>
    </message>
    <message>
        <source>vs %1</source>
        <translation>对比 %1</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::CheckerView</name>
    <message>
        <source>Nothing found yet</source>
        <translation>暂未发现问题</translation>
    </message>
    <message>
        <source>Checker</source>
        <translation>校验器</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ClientReleaseDialog</name>
    <message>
        <source>Force-release all of this client&apos;s locks?</source>
        <translation>要强制释放此客户端的所有锁吗？</translation>
    </message>
    <message>
        <source>Release</source>
        <translation>释放</translation>
    </message>
    <message>
        <source>The locks to release</source>
        <translation>要释放的锁</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Client</source>
        <translation>客户端</translation>
    </message>
    <message>
        <source>&amp;Reason</source>
        <translation>原因(&amp;R)</translation>
    </message>
    <message>
        <source>Each is released only if it is still held as shown here.</source>
        <translation>只有持有情况仍与此处所示相同的锁才会被释放。</translation>
    </message>
    <message>
        <source>Release 1 lock</source>
        <translation>释放 1 把锁</translation>
    </message>
    <message>
        <source>Release %1 locks</source>
        <translation>释放 %1 把锁</translation>
    </message>
    <message>
        <source>Releasing: %1 of %2 tried.</source>
        <translation>正在释放：共 %2 把，已尝试 %1 把。</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Released %1 of %2.</source>
        <translation>共 %2 把，已释放 %1 把。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Select a lock to see its outcome.</source>
        <translation>选择一把锁可查看其结果。</translation>
    </message>
    <message>
        <source>It may hold more than these, so they cannot be released together yet. %1</source>
        <translation>它持有的可能不止这些，因此暂时还不能一并释放。%1</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Columns</name>
    <message>
        <source>&amp;Reset Columns</source>
        <translation>重置列(&amp;R)</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::CommandsView</name>
    <message>
        <source>This recipe sends nothing to Redis.</source>
        <translation>此方案不向 Redis 发送任何命令。</translation>
    </message>
    <message>
        <source>Commands appear here as they are sent to Redis.</source>
        <translation>发送给 Redis 的命令会依次显示在这里。</translation>
    </message>
    <message>
        <source>Redis commands</source>
        <translation>Redis 命令</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ComparisonView</name>
    <message>
        <source>The figures of both runs</source>
        <translation>两次运行的指标</translation>
    </message>
    <message>
        <source>Settings that differ</source>
        <translation>配置的差异</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ConfirmDialog</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ConnectDialog</name>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Connect to a Redis server</source>
        <translation>连接到 Redis 服务器</translation>
    </message>
    <message>
        <source>The connection is read-only until you allow changes.</source>
        <translation>在你允许更改之前，连接是只读的。</translation>
    </message>
    <message>
        <source>&amp;Import…</source>
        <translation>导入(&amp;I)…</translation>
    </message>
    <message>
        <source>Remo&amp;ve…</source>
        <translation>移除(&amp;V)…</translation>
    </message>
    <message>
        <source>Use the san&amp;dbox</source>
        <translation>使用沙箱(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Test</source>
        <translation>测试(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Import a connection</source>
        <translation>导入连接</translation>
    </message>
    <message>
        <source>%1 You can type the password instead.</source>
        <translation>%1你也可以直接输入密码。</translation>
    </message>
    <message>
        <source>Remove this saved connection?</source>
        <translation>要移除这个已保存的连接吗？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Waiting for ssh to log in to %1. It asks any question in a window of its own, or in the terminal that started lockscope.</source>
        <translation>正在等待 ssh 登录 %1。如有提问，它会显示在单独的窗口中，或启动 lockscope 的终端里。</translation>
    </message>
    <message>
        <source>ssh says: %1</source>
        <translation>ssh 提示：%1</translation>
    </message>
    <message>
        <source>Enter the password for %1.</source>
        <translation>请输入 %1 的密码。</translation>
    </message>
    <message>
        <source>Enter the sentinels&apos; password for %1.</source>
        <translation>请输入 %1 的哨兵密码。</translation>
    </message>
    <message>
        <source>Trying %1…</source>
        <translation>正在尝试 %1…</translation>
    </message>
    <message>
        <source>Saved “%1”.</source>
        <translation>已保存“%1”。</translation>
    </message>
    <message>
        <source>Read a Redisson, Spring Boot, Quarkus, Micronaut or .env file.</source>
        <translation>读取 Redisson、Spring Boot、Quarkus、Micronaut 或 .env 文件。</translation>
    </message>
    <message>
        <source>Configuration files</source>
        <translation>配置文件</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ConnectionBar</name>
    <message>
        <source>&amp;Connect…</source>
        <translation>连接(&amp;C)…</translation>
    </message>
    <message>
        <source>Use the Sand&amp;box</source>
        <translation>使用沙箱(&amp;B)</translation>
    </message>
    <message>
        <source>Use a Sandbox with S&amp;entinels</source>
        <translation>使用哨兵沙箱(&amp;E)</translation>
    </message>
    <message>
        <source>Use a Cl&amp;uster Sandbox</source>
        <translation>使用集群沙箱(&amp;U)</translation>
    </message>
    <message>
        <source>Copy redis-c&amp;li Command</source>
        <translation>复制 redis-cli 命令(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Allow Changes</source>
        <translation>允许更改(&amp;A)</translation>
    </message>
    <message>
        <source>Copy redis-cli command</source>
        <translation>复制 redis-cli 命令</translation>
    </message>
    <message>
        <source>Paste it into a terminal to look at the sandbox for yourself.</source>
        <translation>粘贴到终端，即可亲自查看沙箱。</translation>
    </message>
    <message>
        <source>Copied the redis-cli command, with the sandbox&apos;s password.</source>
        <translation>已复制 redis-cli 命令，其中含有沙箱的密码。</translation>
    </message>
    <message>
        <source>Connect to another server</source>
        <translation>连接到其他服务器</translation>
    </message>
    <message>
        <source>Sandbox · starting</source>
        <translation>沙箱 · 启动中</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>TLS</source>
        <translation>TLS</translation>
    </message>
    <message>
        <source>connecting</source>
        <translation>连接中</translation>
    </message>
    <message>
        <source>not answering</source>
        <translation>无响应</translation>
    </message>
    <message>
        <source>not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>partial</source>
        <translation>不完整</translation>
    </message>
    <message>
        <source>Locked to read-only</source>
        <translation>已锁定为只读</translation>
    </message>
    <message>
        <source>Make the connection read-only again. This stops a load test.</source>
        <translation>将连接恢复为只读。这会停止正在进行的压测。</translation>
    </message>
    <message>
        <source>Allow releases and load tests on this connection.</source>
        <translation>允许在此连接上释放锁和压测。</translation>
    </message>
    <message>
        <source>Changes allowed</source>
        <translation>已允许更改</translation>
    </message>
    <message>
        <source>Read-only</source>
        <translation>只读</translation>
    </message>
    <message>
        <source>Start the sandbox</source>
        <translation>启动沙箱</translation>
    </message>
    <message>
        <source>Connect…</source>
        <translation>连接…</translation>
    </message>
    <message>
        <source>The server is slow to answer.</source>
        <translation>服务器响应缓慢。</translation>
    </message>
    <message>
        <source>What is shown is stale. %1</source>
        <translation>显示的内容已过时。%1</translation>
    </message>
    <message>
        <source>The list is partial. %1</source>
        <translation>列表不完整。%1</translation>
    </message>
    <message>
        <source>The scan failed, so new locks may be missing. %1</source>
        <translation>扫描失败，可能漏掉新的锁。%1</translation>
    </message>
    <message>
        <source>Back to now</source>
        <translation>回到现在</translation>
    </message>
    <message>
        <source>The past</source>
        <translation>过去</translation>
    </message>
    <message>
        <source>Use as a &amp;Disposable Server…</source>
        <translation>用作一次性服务器(&amp;D)…</translation>
    </message>
    <message>
        <source>Disposable</source>
        <translation>一次性</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ConnectionForm</name>
    <message>
        <source>If it differs</source>
        <translation>不同时才填写</translation>
    </message>
    <message>
        <source>Use T&amp;LS, and verify the server</source>
        <translation>使用 TLS 并校验服务器(&amp;L)</translation>
    </message>
    <message>
        <source>The system&apos;s</source>
        <translation>使用系统的</translation>
    </message>
    <message>
        <source>Each node&apos;s own host</source>
        <translation>各节点自己的主机名</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>In the certificate&apos;s file</source>
        <translation>在证书文件中</translation>
    </message>
    <message>
        <source>user@bastion</source>
        <translation>用户@跳板机</translation>
    </message>
    <message>
        <source>host:port</source>
        <translation>主机:端口</translation>
    </message>
    <message>
        <source>To save it under</source>
        <translation>保存时使用的名称</translation>
    </message>
    <message>
        <source>Lock to &amp;read-only</source>
        <translation>锁定为只读(&amp;R)</translation>
    </message>
    <message>
        <source>Blue</source>
        <translation>蓝色</translation>
    </message>
    <message>
        <source>Green</source>
        <translation>绿色</translation>
    </message>
    <message>
        <source>Amber</source>
        <translation>琥珀色</translation>
    </message>
    <message>
        <source>Red</source>
        <translation>红色</translation>
    </message>
    <message>
        <source>Refuse releases, exec and load tests, here and on the command line.</source>
        <translation>在窗口和命令行中都拒绝释放、exec 和压测。</translation>
    </message>
    <message>
        <source>&amp;URL</source>
        <translation>URL(&amp;U)</translation>
    </message>
    <message>
        <source>Us&amp;er</source>
        <translation>用户名(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Password</source>
        <translation>密码(&amp;P)</translation>
    </message>
    <message>
        <source>Sentinel user</source>
        <translation>哨兵用户名</translation>
    </message>
    <message>
        <source>Sentinel password</source>
        <translation>哨兵密码</translation>
    </message>
    <message>
        <source>C&amp;A file</source>
        <translation>CA 文件(&amp;A)</translation>
    </message>
    <message>
        <source>Server na&amp;me</source>
        <translation>服务器名称(&amp;M)</translation>
    </message>
    <message>
        <source>Certi&amp;ficate</source>
        <translation>证书(&amp;F)</translation>
    </message>
    <message>
        <source>Private &amp;key</source>
        <translation>私钥(&amp;K)</translation>
    </message>
    <message>
        <source>SSH &amp;host</source>
        <translation>SSH 主机(&amp;H)</translation>
    </message>
    <message>
        <source>SOCKS5 pro&amp;xy</source>
        <translation>SOCKS5 代理(&amp;X)</translation>
    </message>
    <message>
        <source>La&amp;bel</source>
        <translation>标签(&amp;B)</translation>
    </message>
    <message>
        <source>C&amp;olour</source>
        <translation>颜色(&amp;O)</translation>
    </message>
    <message>
        <source>Choose a PEM file</source>
        <translation>选择 PEM 文件</translation>
    </message>
    <message>
        <source>SOCKS5 proxy: %1</source>
        <translation>SOCKS5 代理：%1</translation>
    </message>
    <message>
        <source>Certificates and keys</source>
        <translation>证书和私钥</translation>
    </message>
    <message>
        <source>redis://host:6379/0, redis+sentinel://host:26379/master or unix:///path</source>
        <translation>redis://host:6379/0、redis+sentinel://host:26379/master 或 unix:///path</translation>
    </message>
    <message>
        <source>Prints the password or token, and is run at each login</source>
        <translation>输出密码或令牌，每次登录时运行</translation>
    </message>
    <message>
        <source>SHA-256 fingerprint of the one certificate to trust</source>
        <translation>唯一受信任证书的 SHA-256 指纹</translation>
    </message>
    <message>
        <source>Announced=reachable, as in 10.0.0.4:6379=127.0.0.1:7000, …</source>
        <translation>通告地址=可达地址，例如 10.0.0.4:6379=127.0.0.1:7000, …</translation>
    </message>
    <message>
        <source>Where to reach nodes that announce other addresses, as behind NAT or kubectl port-forward.</source>
        <translation>对于通告其他地址的节点（如位于 NAT 或 kubectl port-forward 之后），应从哪里访问。</translation>
    </message>
    <message>
        <source>Password &amp;command</source>
        <translation>密码命令(&amp;C)</translation>
    </message>
    <message>
        <source>Pi&amp;nned certificate</source>
        <translation>固定的证书(&amp;N)</translation>
    </message>
    <message>
        <source>Address map</source>
        <translation>地址映射</translation>
    </message>
    <message>
        <source>Address map: %1</source>
        <translation>地址映射：%1</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ConsentDialog</name>
    <message>
        <source>Put this server under load?</source>
        <translation>要对此服务器施加负载吗？</translation>
    </message>
    <message>
        <source>Start load test</source>
        <translation>开始负载测试</translation>
    </message>
    <message>
        <source>Checking free connections and memory…</source>
        <translation>正在询问服务器有多少余量…</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::CounterView</name>
    <message>
        <source>refused %1&apos;s write</source>
        <translation>已拒绝 %1 的写入</translation>
    </message>
    <message>
        <source>Counter</source>
        <translation>计数</translation>
    </message>
    <message>
        <source>database says %1 left</source>
        <translation>数据库显示剩余 %1</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::DeadlockView</name>
    <message>
        <source>Who waits for whom</source>
        <translation>谁在等谁</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::DesktopNotifier</name>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Drawer</name>
    <message>
        <source>Export as CSV or JSON</source>
        <translation>导出为 CSV 或 JSON</translation>
    </message>
    <message>
        <source>&amp;Events</source>
        <translation>事件(&amp;E)</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>H&amp;ottest Locks</source>
        <translation>最热的锁(&amp;O)</translation>
    </message>
    <message>
        <source>Hottest</source>
        <translation>最热</translation>
    </message>
    <message>
        <source>H&amp;istory</source>
        <translation>历史记录(&amp;I)</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史记录</translation>
    </message>
    <message>
        <source>&amp;Audit Log</source>
        <translation>审计日志(&amp;A)</translation>
    </message>
    <message>
        <source>Audit log</source>
        <translation>审计日志</translation>
    </message>
    <message>
        <source>Source: %1</source>
        <translation>来源：%1</translation>
    </message>
    <message>
        <source>Export E&amp;vents…</source>
        <translation>导出事件(&amp;V)…</translation>
    </message>
    <message>
        <source>Export &amp;Hottest Locks…</source>
        <translation>导出最热的锁(&amp;H)…</translation>
    </message>
    <message>
        <source>Export &amp;History…</source>
        <translation>导出历史(&amp;H)…</translation>
    </message>
    <message>
        <source>Export Au&amp;dit Log…</source>
        <translation>导出审计日志(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Blocking Tree</source>
        <translation>阻塞树(&amp;B)</translation>
    </message>
    <message>
        <source>Blocking</source>
        <translation>阻塞</translation>
    </message>
    <message>
        <source>Export &amp;Blocking Tree…</source>
        <translation>导出阻塞树(&amp;B)…</translation>
    </message>
    <message>
        <source>&amp;Name Patterns</source>
        <translation>名称模式(&amp;N)</translation>
    </message>
    <message>
        <source>Patterns</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Export Na&amp;me Patterns…</source>
        <translation>导出名称模式(&amp;M)…</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::EventsPane</name>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Nothing has happened yet.</source>
        <translation>还没有任何事件。</translation>
    </message>
    <message>
        <source>The last minute or more before this moment.</source>
        <translation>此刻之前至少一分钟内的事件。</translation>
    </message>
    <message>
        <source>Nothing happened just before this moment.</source>
        <translation>此刻之前没有事件发生。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::FaultForm</name>
    <message>
        <source>Scheduled faults</source>
        <translation>计划的故障</translation>
    </message>
    <message>
        <source>Schedule a fault</source>
        <translation>添加计划的故障</translation>
    </message>
    <message>
        <source>Remove this fault</source>
        <translation>移除此故障</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%2 时%1</translation>
    </message>
    <message>
        <source>No fault is scheduled. Add one with +, or cause one by its button during the run.</source>
        <translation>没有计划的故障。可以用 + 添加，或在运行期间用按钮注入。</translation>
    </message>
    <message>
        <source>Group %1 needs a name of its own, by which its faults can find it.</source>
        <translation>第 %1 组需要一个唯一的名称，其故障才能找到它。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::FaultGridView</name>
    <message>
        <source>Recipes against faults</source>
        <translation>方案与故障对照</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Some runs failed. Press R to run the grid again. %1</source>
        <translation>部分运行失败。按 R 重新运行对照表。%1</translation>
    </message>
    <message>
        <source>Running each recipe against each fault on a real Redis server…</source>
        <translation>正在真实的 Redis 服务器上让每种方案经受每种故障…</translation>
    </message>
    <message>
        <source>%1 against “%2”</source>
        <translation>“%1”遇到“%2”</translation>
    </message>
    <message>
        <source>Did not run</source>
        <translation>未能运行</translation>
    </message>
    <message>
        <source>No row is safe throughout. Even tokens fail in a failover, because their counter is lost with the lock. Only the stock’s own database can always refuse a stale write. Pick a cell to see why.</source>
        <translation>没有哪一行始终安全。故障转移时连令牌也会失效，因为计数器随锁一起丢失。只有库存所在的数据库才总能拒绝过期写入。选一个单元格查看原因。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::FaultPanel</name>
    <message>
        <source>Cause a &amp;Fault</source>
        <translation>注入故障(&amp;F)</translation>
    </message>
    <message>
        <source>How long a fault lasts</source>
        <translation>故障持续多久</translation>
    </message>
    <message>
        <source>The duration of the fault. The default is one and a half leases.</source>
        <translation>故障持续多久。初始值为租约的 1.5 倍。</translation>
    </message>
    <message>
        <source>for</source>
        <translation>持续</translation>
    </message>
    <message>
        <source>“%1” will be injected if the node is running.</source>
        <translation>“%1”即将注入，只要节点在运行就会生效。</translation>
    </message>
    <message>
        <source>“%1” will be injected as soon as “%2” holds a lock.</source>
        <translation>“%1”即将注入，“%2”一持有锁就会生效。</translation>
    </message>
    <message>
        <source>“%1” was injected %2 into the run.</source>
        <translation>“%1”已在运行到 %2 时生效。</translation>
    </message>
    <message>
        <source>Target group of the fault</source>
        <translation>故障的目标组</translation>
    </message>
    <message>
        <source>no limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Cause a fault in</source>
        <translation>注入故障于</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::FieldGrid</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::FigureGrid</name>
    <message>
        <source>Figures by group</source>
        <translation>各组的指标</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::FindingsView</name>
    <message>
        <source>Findings</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>At</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::GroupForm</name>
    <message>
        <source>Inner locks</source>
        <translation>内层锁</translation>
    </message>
    <message>
        <source>Take another lock while these are held</source>
        <translation>在持有这些锁期间再获取一把锁</translation>
    </message>
    <message>
        <source>Remove this inner lock</source>
        <translation>移除这把内层锁</translation>
    </message>
    <message>
        <source>More about this group</source>
        <translation>此组的更多设置</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::GroupView</name>
    <message>
        <source>Locks</source>
        <translation>锁</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Blocked for</source>
        <translation>已阻塞</translation>
    </message>
    <message>
        <source>Its most urgent lock</source>
        <translation>其中最紧急的锁</translation>
    </message>
    <message>
        <source>Client %1</source>
        <translation>客户端 %1</translation>
    </message>
    <message>
        <source>Name pattern</source>
        <translation>名称模式</translation>
    </message>
    <message>
        <source>None seen</source>
        <translation>未发现</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::HistoryFilter</name>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>All events</source>
        <translation>所有事件</translation>
    </message>
    <message>
        <source>Trouble only</source>
        <translation>仅异常</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Any time</source>
        <translation>任何时间</translation>
    </message>
    <message>
        <source>Last hour</source>
        <translation>最近一小时</translation>
    </message>
    <message>
        <source>Last 12 hours</source>
        <translation>最近 12 小时</translation>
    </message>
    <message>
        <source>Last 7 days</source>
        <translation>最近 7 天</translation>
    </message>
    <message>
        <source>Between…</source>
        <translation>指定范围…</translation>
    </message>
    <message>
        <source>Show the events between two times</source>
        <translation>显示两个时间之间的事件</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>&amp;From</source>
        <translation>从(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;To</source>
        <translation>到(&amp;T)</translation>
    </message>
    <message>
        <source>%1 to %2…</source>
        <translation>%1 至 %2…</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::HistoryPane</name>
    <message>
        <source>History</source>
        <translation>历史记录</translation>
    </message>
    <message>
        <source>The history is empty. What happens to locks while you watch is kept here.</source>
        <translation>历史记录为空。监视期间锁发生的变化会保存在这里。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::HottestPane</name>
    <message>
        <source>Hottest locks</source>
        <translation>最热的锁</translation>
    </message>
    <message>
        <source>No lock is changing hands.</source>
        <translation>没有哪把锁在更换持有者。</translation>
    </message>
    <message>
        <source>Holders are sampled; short holds may be missed. Each holder has a number and a colour.</source>
        <translation>持有者来自采样；短暂的持有可能漏掉。每个持有者各有一个编号和一种颜色。</translation>
    </message>
    <message>
        <source>A recording does not have these.</source>
        <translation>录制文件不包含这些内容。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::LanesView</name>
    <message>
        <source>Lanes of the clients and the keys</source>
        <translation>客户端和键的泳道</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1: held by %2, %3</source>
        <translation>%1：被 %2 持有，%3</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::LanguageMenu</name>
    <message>
        <source>Reopen the window in that language?</source>
        <translation>要以该语言重新打开窗口吗？</translation>
    </message>
    <message>
        <source>Reopen</source>
        <translation>重新打开</translation>
    </message>
    <message>
        <source>It starts afresh: a load test stops, and results and scenarios that you have not saved are lost. Otherwise the language changes at the next start.</source>
        <translation>窗口将重新开始：压测会停止，未保存的结果和场景会丢失。否则语言将在下次启动时切换。</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>稍后</translation>
    </message>
    <message>
        <source>Lan&amp;guage</source>
        <translation>语言 / Lan&amp;guage</translation>
    </message>
    <message>
        <source>&amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>%1 (&amp;model-translated)</source>
        <translation>%1（模型翻译）(&amp;M)</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::LessonServerSwitch</name>
    <message>
        <source>Disconnect from this server?</source>
        <translation>要离开当前查看的服务器吗？</translation>
    </message>
    <message>
        <source>Show the lesson&apos;s keys</source>
        <translation>显示课程的键</translation>
    </message>
    <message>
        <source>The lesson&apos;s keys are on a sandbox of their own. To show them, lockscope stops watching the server in view, and stops any load test on it. When the lesson is closed, it connects to that server again, read-only.</source>
        <translation>课程的键位于它自己的沙箱中。为了显示它们，lockscope 将停止监视当前服务器，并停止其上的压测。课程关闭后，会以只读方式重新连接该服务器。</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>课程</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::LessonView</name>
    <message>
        <source>Running it on a real Redis server…</source>
        <translation>正在真实的 Redis 服务器上运行…</translation>
    </message>
    <message>
        <source>The run takes a few seconds, on a private sandbox. It is then replayed at a human pace.</source>
        <translation>运行在私有沙箱中进行，需要几秒钟，随后会放慢回放。</translation>
    </message>
    <message>
        <source>The lesson is running</source>
        <translation>课程正在运行</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::LessonsPage</name>
    <message>
        <source>The lesson could not run</source>
        <translation>课程未能运行</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>The lesson is closed</source>
        <translation>课程已关闭</translation>
    </message>
    <message>
        <source>Run it again</source>
        <translation>重新运行</translation>
    </message>
    <message>
        <source>Which recipe survives which fault?</source>
        <translation>哪种方案扛得住哪种故障？</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重播</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>Fault: %1</source>
        <translation>故障：%1</translation>
    </message>
    <message>
        <source>The fault is off. Does “%1” hold when nothing goes wrong?</source>
        <translation>故障已关闭。一切正常时，“%1”靠得住吗？</translation>
    </message>
    <message>
        <source>That cell of the grid, run again. Next leads back to the grid after the outcome.</source>
        <translation>重新运行对照表中的这一格。看完结果后，按“下一步”回到对照表。</translation>
    </message>
    <message>
        <source>The same fault and the same seed, now as “%1”.</source>
        <translation>同样的故障，同样的随机种子，这次换成“%1”。</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Use the server in view…</source>
        <translation>使用当前服务器…</translation>
    </message>
    <message>
        <source>Its keys are removed.</source>
        <translation>它的键已删除。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::LoadPage</name>
    <message>
        <source>See its locks</source>
        <translation>查看它的锁</translation>
    </message>
    <message>
        <source>&amp;Start Load Test</source>
        <translation>开始压测(&amp;S)</translation>
    </message>
    <message>
        <source>Start S&amp;weep</source>
        <translation>开始梯度压测(&amp;W)</translation>
    </message>
    <message>
        <source>S&amp;top Load Test</source>
        <translation>停止压测(&amp;T)</translation>
    </message>
    <message>
        <source>The changed scenario is in the form. Start it when this run has ended.</source>
        <translation>修改后的场景已填入表单。请在本次运行结束后再开始。</translation>
    </message>
    <message>
        <source>Use a sandbox</source>
        <translation>使用沙箱</translation>
    </message>
    <message>
        <source>A load test takes locks, and this connection is read-only.</source>
        <translation>压测需要加锁，而此连接是只读的。</translation>
    </message>
    <message>
        <source>Allow changes</source>
        <translation>允许更改</translation>
    </message>
    <message>
        <source>Cleaning up…</source>
        <translation>正在清理…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Allow changes and start the sweep</source>
        <translation>允许更改并开始梯度压测</translation>
    </message>
    <message>
        <source>Start the sweep</source>
        <translation>开始梯度压测</translation>
    </message>
    <message>
        <source>Allow changes and start</source>
        <translation>允许更改并开始</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Find the &amp;Limit</source>
        <translation>查找极限(&amp;L)</translation>
    </message>
    <message>
        <source>Allow changes and find the limit</source>
        <translation>允许更改并查找极限</translation>
    </message>
    <message>
        <source>Find the limit</source>
        <translation>查找极限</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::LockCommands</name>
    <message>
        <source>This is a replica. Release it on the primary.</source>
        <translation>这是从节点。请在主节点上释放。</translation>
    </message>
    <message>
        <source>Read-only until you open the padlock.</source>
        <translation>当前为只读，点击右上角的挂锁可允许更改。</translation>
    </message>
    <message>
        <source>Keys named %1 are no longer listed.</source>
        <translation>不再列出名为 %1 的键。</translation>
    </message>
    <message>
        <source>Strings named %1 are now treated as locks. The scan is looking for them.</source>
        <translation>名为 %1 的字符串现在视为锁。扫描正在查找它们。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Copied an incident note on %1, in Markdown.</source>
        <translation>已复制 %1 的事故记录（Markdown 格式）。</translation>
    </message>
    <message>
        <source>This is the past, so nothing can be released.</source>
        <translation>这是过去的状态，无法释放任何锁。</translation>
    </message>
    <message>
        <source>Locks named %1 no longer count as stuck for being held long.</source>
        <translation>名为 %1 的锁不再因长期持有而算作卡住。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::LockDetails</name>
    <message>
        <source>No lock selected</source>
        <translation>未选择锁</translation>
    </message>
    <message>
        <source>Select one to see who holds it, and its TTL over time.</source>
        <translation>选择一把锁，查看它的持有者和 TTL 的变化。</translation>
    </message>
    <message>
        <source>Looking it up…</source>
        <translation>正在查找…</translation>
    </message>
    <message>
        <source>Not a lock</source>
        <translation>不是锁</translation>
    </message>
    <message>
        <source>Treat such keys as locks…</source>
        <translation>将此类键视为锁…</translation>
    </message>
    <message>
        <source>Cannot look it up</source>
        <translation>无法查找</translation>
    </message>
    <message>
        <source>Not held at this moment</source>
        <translation>此刻未被持有</translation>
    </message>
    <message>
        <source>Not known at this moment</source>
        <translation>此刻状态未知</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::LockList</name>
    <message>
        <source>Fencing counters, which must stay: %1</source>
        <translation>栅栏令牌计数器（必须保留）：%1</translation>
    </message>
    <message>
        <source>Leftover queues, which block nobody: %1</source>
        <translation>残留的队列（不会阻塞任何人）：%1</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Starting the sandbox…</source>
        <translation>正在启动沙箱…</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>Connect to a Redis server to see its locks.</source>
        <translation>连接到 Redis 服务器，即可查看其中的锁。</translation>
    </message>
    <message>
        <source>Connect…</source>
        <translation>连接…</translation>
    </message>
    <message>
        <source>The list is partial</source>
        <translation>列表不完整</translation>
    </message>
    <message>
        <source>Nothing to show was found in the part that could be read. There may be locks in the rest.</source>
        <translation>在能读取的部分中没有可显示的内容。其余部分可能有锁。</translation>
    </message>
    <message>
        <source>Show all locks</source>
        <translation>显示所有锁</translation>
    </message>
    <message>
        <source>None was found on %1. New ones will appear here.</source>
        <translation>在 %1 上没有找到锁。新出现的锁会显示在这里。</translation>
    </message>
    <message>
        <source>No locks</source>
        <translation>没有锁</translation>
    </message>
    <message>
        <source>The scan is incomplete</source>
        <translation>扫描未完成</translation>
    </message>
    <message>
        <source>No lock has waiters. Others may be among the keys that were not scanned.</source>
        <translation>没有哪把锁有等待者。未扫描的键中可能还有其他锁。</translation>
    </message>
    <message>
        <source>Scan again</source>
        <translation>重新扫描</translation>
    </message>
    <message>
        <source>Looking for locks…</source>
        <translation>正在查找锁…</translation>
    </message>
    <message>
        <source>None has waiters. The scan will find any others.</source>
        <translation>没有哪把锁有等待者。其他的锁会由扫描找出。</translation>
    </message>
    <message>
        <source>These locks have waiters:</source>
        <translation>以下锁有等待者：</translation>
    </message>
    <message>
        <source>Nothing is known of this moment</source>
        <translation>此刻的情况一无所知</translation>
    </message>
    <message>
        <source>Reading the recording…</source>
        <translation>正在读取录制文件…</translation>
    </message>
    <message>
        <source>No lock is in this state</source>
        <translation>没有处于此状态的锁</translation>
    </message>
    <message>
        <source>None was held at that moment.</source>
        <translation>该时刻没有锁被持有。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::LockModel</name>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>The lock&apos;s key.</source>
        <translation>锁的键。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Spin locks and the members of a MultiLock look reentrant.</source>
        <translation>自旋锁和联锁的成员锁看起来与可重入锁相同。</translation>
    </message>
    <message>
        <source>Holder</source>
        <translation>持有者</translation>
    </message>
    <message>
        <source>Holds</source>
        <translation>重入</translation>
    </message>
    <message>
        <source>The hold count: acquisitions minus unlocks.</source>
        <translation>已加锁而尚未解锁的次数。</translation>
    </message>
    <message>
        <source>Held ≥</source>
        <translation>持有 ≥</translation>
    </message>
    <message>
        <source>For how long this holder has been seen. It may have held it for longer.</source>
        <translation>看到此持有者已有多久。实际持有的时间可能更长。</translation>
    </message>
    <message>
        <source>Blocked ≥</source>
        <translation>阻塞 ≥</translation>
    </message>
    <message>
        <source>For how long this holder has been seen to keep others waiting. Ties go to the most waiters, and then to the most urgent verdict.</source>
        <translation>看到此持有者让别人等待已有多久。相同时，等待者多的在前，其次是判定更紧急的。</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Client processes that wait for it, or the length of a fair lock&apos;s queue.</source>
        <translation>等待它的客户端进程数，或公平锁的队列长度。</translation>
    </message>
    <message>
        <source>TTL</source>
        <translation>TTL</translation>
    </message>
    <message>
        <source>The time until it expires, unless it is renewed.</source>
        <translation>如果不续期，还有多久过期。</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 ms</translation>
    </message>
    <message>
        <source>+%1</source>
        <translation>+%1</translation>
    </message>
    <message>
        <source>×%1</source>
        <translation>×%1</translation>
    </message>
    <message>
        <source>1 lock</source>
        <translation>1 把锁</translation>
    </message>
    <message>
        <source>%1 locks</source>
        <translation>%1 把锁</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>The client&apos;s nickname, its host, or the start of its id and its thread.</source>
        <translation>客户端的别名、主机，或其 ID 的开头和线程。</translation>
    </message>
    <message>
        <source>What the lock has been seen to do. The stuck ones sort first.</source>
        <translation>观察到的锁的行为。卡住的排在最前。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::LockTableView</name>
    <message>
        <source>Locks</source>
        <translation>锁</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::LockView</name>
    <message>
        <source>What the key holds</source>
        <translation>键的内容</translation>
    </message>
    <message>
        <source>Held for</source>
        <translation>已持有</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Fencing token</source>
        <translation>栅栏令牌</translation>
    </message>
    <message>
        <source>Free permits</source>
        <translation>可用许可</translation>
    </message>
    <message>
        <source>Stored name</source>
        <translation>存储的名称</translation>
    </message>
    <message>
        <source>Raw value</source>
        <translation>原始值</translation>
    </message>
    <message>
        <source>Raw contents</source>
        <translation>原始内容</translation>
    </message>
    <message>
        <source>Its server does not answer. This is how the lock was last seen, and it may have changed since.</source>
        <translation>其服务器没有响应。这是最后一次看到的状态，此后可能已有变化。</translation>
    </message>
    <message>
        <source>A guess: only its name and shape suggest a lock.</source>
        <translation>仅为推测：只是名称和结构像锁。</translation>
    </message>
    <message>
        <source>Decide…</source>
        <translation>判定…</translation>
    </message>
    <message>
        <source>No holder</source>
        <translation>没有持有者</translation>
    </message>
    <message>
        <source>%1 · %2</source>
        <translation>%1 · %2</translation>
    </message>
    <message>
        <source>%1, for at least %2</source>
        <translation>%1，至少已等 %2</translation>
    </message>
    <message>
        <source>Nobody just now; blocked others for at least %1</source>
        <translation>此刻没有；已阻塞他人至少 %1</translation>
    </message>
    <message>
        <source>Next: %1</source>
        <translation>下一步：%1</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::LocksPage</name>
    <message>
        <source>Export &amp;Locks…</source>
        <translation>导出锁(&amp;L)…</translation>
    </message>
    <message>
        <source>Export this list as CSV or JSON</source>
        <translation>将此列表导出为 CSV 或 JSON</translation>
    </message>
    <message>
        <source>&amp;Expand All Groups</source>
        <translation>展开所有分组(&amp;E)</translation>
    </message>
    <message>
        <source>Co&amp;llapse All Groups</source>
        <translation>折叠所有分组(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Show</source>
        <translation>显示(&amp;S)</translation>
    </message>
    <message>
        <source>Sort &amp;By</source>
        <translation>排序方式(&amp;B)</translation>
    </message>
    <message>
        <source>Col&amp;umns</source>
        <translation>列(&amp;U)</translation>
    </message>
    <message>
        <source>Nothing is known of this moment</source>
        <translation>此刻的情况一无所知</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Whether a lock is stuck is not known</source>
        <translation>不知道是否有锁卡住</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::MainWindow</name>
    <message>
        <source>&amp;Locks</source>
        <translation>锁(&amp;L)</translation>
    </message>
    <message>
        <source>Load &amp;test</source>
        <translation>压测(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Server</source>
        <translation>服务器(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Find</source>
        <translation>查找(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>R&amp;esults</source>
        <translation>结果(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;About lockscope</source>
        <translation>关于 lockscope(&amp;A)</translation>
    </message>
    <message>
        <source>T&amp;heme</source>
        <translation>主题(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>浅色(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>深色(&amp;D)</translation>
    </message>
    <message>
        <source>About lockscope</source>
        <translation>关于 lockscope</translation>
    </message>
    <message>
        <source>lockscope %1

An inspector and load-testing console for Redis distributed locks.

It uses Qt %2, QCustomPlot, which is under the GPL, version 3, and Lucide’s icons, which are under the ISC and MIT licences.

The Simplified Chinese is model-translated.</source>
        <translation>lockscope %1

Redis 分布式锁的检查器和压测控制台。

本程序使用 Qt %2、采用 GPL 第 3 版许可的 QCustomPlot，以及采用 ISC 和 MIT 许可的 Lucide 图标。

简体中文为模型翻译。</translation>
    </message>
    <message>
        <source>Le&amp;ssons</source>
        <translation>课程(&amp;S)</translation>
    </message>
    <message>
        <source>Less&amp;on</source>
        <translation>课程(&amp;O)</translation>
    </message>
    <message>
        <source>Click to be notified again.</source>
        <translation>点击以恢复通知。</translation>
    </message>
    <message>
        <source>Alarms muted</source>
        <translation>警报已静音</translation>
    </message>
    <message>
        <source>Quit without saving?</source>
        <translation>不保存就退出？</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Not saved</source>
        <translation>未保存</translation>
    </message>
    <message>
        <source>To keep them, cancel, and use Save Scenario As or Export Result in the File menu.</source>
        <translation>如需保留，请取消，然后使用“文件”菜单中的“场景另存为”或“导出结果”。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::MessageBar</name>
    <message>
        <source>%1
… and %2 more</source>
        <translation>%1
…还有 %2 行</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::NicknameDialog</name>
    <message>
        <source>What is this client called?</source>
        <translation>这个客户端叫什么？</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Client</source>
        <translation>客户端</translation>
    </message>
    <message>
        <source>&amp;Nickname</source>
        <translation>别名(&amp;N)</translation>
    </message>
    <message>
        <source>It is kept on this machine. A Redisson client gets a new id at each start, so the nickname lasts as long as the process.</source>
        <translation>别名保存在本机。Redisson 客户端每次启动都会得到新的 ID，因此别名只在该进程存续期间有效。</translation>
    </message>
    <message>
        <source>Such as billing-2. Leave it empty for none.</source>
        <translation>如 billing-2。留空表示不设别名。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::NoMatchView</name>
    <message>
        <source>See its history</source>
        <translation>查看其历史记录</translation>
    </message>
    <message>
        <source>Treat such keys as locks…</source>
        <translation>将此类键视为锁…</translation>
    </message>
    <message>
        <source>Show all locks</source>
        <translation>显示所有锁</translation>
    </message>
    <message>
        <source>•  %1</source>
        <translation>•  %1</translation>
    </message>
    <message>
        <source>Last in the history, at %1: %2 · %3</source>
        <translation>历史记录中的最后一条，%1：%2 · %3</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Pane</name>
    <message>
        <source>Nothing here matches the search.</source>
        <translation>这里没有与搜索匹配的内容。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ParticipantTable</name>
    <message>
        <source>lapsed</source>
        <translation>已失效</translation>
    </message>
    <message>
        <source>in %1</source>
        <translation>%1 后</translation>
    </message>
    <message>
        <source>passed</source>
        <translation>已过</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Holder</source>
        <translation>持有者</translation>
    </message>
    <message>
        <source>Holds</source>
        <translation>重入</translation>
    </message>
    <message>
        <source>Own lease</source>
        <translation>自身租约</translation>
    </message>
    <message>
        <source>A holder whose own lease has lapsed is probably dead. The others&apos; renewals keep it in the lock.</source>
        <translation>自身租约已失效的持有者很可能已宕机。是其他持有者的续期让它还留在锁中。</translation>
    </message>
    <message>
        <source>#</source>
        <translation>#</translation>
    </message>
    <message>
        <source>Waiter</source>
        <translation>等待者</translation>
    </message>
    <message>
        <source>Deadline</source>
        <translation>截止时间</translation>
    </message>
    <message>
        <source>When the others stop waiting for it. It set that by its own clock.</source>
        <translation>其他等待者何时不再等它。这个时间是它按自己的时钟设定的。</translation>
    </message>
    <message>
        <source>Listens</source>
        <translation>监听</translation>
    </message>
    <message>
        <source>Whether it is subscribed to its channel, as a live waiter is.</source>
        <translation>是否订阅了自己的频道；活着的等待者都会订阅。</translation>
    </message>
    <message>
        <source>Since</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>%1 ×%2</source>
        <translation>%1 ×%2</translation>
    </message>
    <message>
        <source>Holders</source>
        <translation>持有者</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Holders seen (a sample)</source>
        <translation>见过的持有者（采样）</translation>
    </message>
    <message>
        <source>%1: the first %2 of %3</source>
        <translation>%1：共 %3 个，显示前 %2 个</translation>
    </message>
    <message>
        <source>not queued</source>
        <translation>不在队列中</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::PasswordField</name>
    <message>
        <source>Where the password comes from next time</source>
        <translation>下次从哪里获取密码</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Keep in keychain</source>
        <translation>存入密钥环</translation>
    </message>
    <message>
        <source>Ask each time</source>
        <translation>每次询问</translation>
    </message>
    <message>
        <source>In the keychain</source>
        <translation>已存入密钥环</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::PathBar</name>
    <message>
        <source>From no lock to Redisson</source>
        <translation>从无锁到 Redisson</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::PatternsPane</name>
    <message>
        <source>Name patterns</source>
        <translation>名称模式</translation>
    </message>
    <message>
        <source>The parts of names that look like ids are replaced by *.</source>
        <translation>名称中像 ID 的部分以 * 代替。</translation>
    </message>
    <message>
        <source>No lock has been seen yet.</source>
        <translation>尚未看到任何锁。</translation>
    </message>
    <message>
        <source>These are only known while the server is seen live.</source>
        <translation>只有实时看到服务器时才有这些数据。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Plot</name>
    <message>
        <source>at %1 s</source>
        <translation>%1 s 时</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Presentation</name>
    <message>
        <source>&amp;Presentation Mode</source>
        <translation>演示模式(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Full Screen</source>
        <translation>全屏(&amp;F)</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ProfileDialog</name>
    <message>
        <source>Spring profile – lockscope</source>
        <translation>Spring profile – lockscope</translation>
    </message>
    <message>
        <source>Spring profile</source>
        <translation>Spring profile</translation>
    </message>
    <message>
        <source>Use this profile</source>
        <translation>使用此 profile</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Which Spring profile?</source>
        <translation>使用哪个 Spring profile？</translation>
    </message>
    <message>
        <source>The file has several, and each may name another server.</source>
        <translation>该文件中有多个 profile，各自可能指向不同的服务器。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::RecentFiles</name>
    <message>
        <source>Recent &amp;Files</source>
        <translation>最近的文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Clear the List</source>
        <translation>清空列表(&amp;C)</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::RecipeView</name>
    <message>
        <source>Recipe</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Recipe: %1</source>
        <translation>方案：%1</translation>
    </message>
    <message>
        <source>%1 is at: %2</source>
        <translation>%1 执行到：%2</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ReleaseDialog</name>
    <message>
        <source>Force-release this lock?</source>
        <translation>要强制释放这把锁吗？</translation>
    </message>
    <message>
        <source>Release</source>
        <translation>释放</translation>
    </message>
    <message>
        <source>Remove this waiter from the queue?</source>
        <translation>要将此等待者移出队列吗？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Wake this lock&apos;s waiters?</source>
        <translation>要唤醒这把锁的等待者吗？</translation>
    </message>
    <message>
        <source>Wake</source>
        <translation>唤醒</translation>
    </message>
    <message>
        <source>Required. It goes to the audit log.</source>
        <translation>必填，将记入审计日志。</translation>
    </message>
    <message>
        <source>&amp;I know that this key is a lock, and that it will be deleted</source>
        <translation>我确认此键是锁，并且知道它将被删除(&amp;I)</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>锁</translation>
    </message>
    <message>
        <source>TTL</source>
        <translation>TTL</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>&amp;Reason</source>
        <translation>原因(&amp;R)</translation>
    </message>
    <message>
        <source>its lease has lapsed</source>
        <translation>其租约已失效</translation>
    </message>
    <message>
        <source>Holder</source>
        <translation>持有者</translation>
    </message>
    <message>
        <source>Waiter</source>
        <translation>等待者</translation>
    </message>
    <message>
        <source>&amp;Holder</source>
        <translation>持有者(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Waiter</source>
        <translation>等待者(&amp;W)</translation>
    </message>
    <message>
        <source>The others are left as they are.</source>
        <translation>其余的不受影响。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Give one permit back?</source>
        <translation>归还一个许可？</translation>
    </message>
    <message>
        <source>Give back</source>
        <translation>归还</translation>
    </message>
    <message>
        <source>Free permits</source>
        <translation>可用许可</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ResultFiles</name>
    <message>
        <source>&amp;Export Result</source>
        <translation>导出结果(&amp;E)</translation>
    </message>
    <message>
        <source>Open &amp;Result…</source>
        <translation>打开结果(&amp;R)…</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>&amp;JSON, to Open Again…</source>
        <translation>JSON，可再次打开(&amp;J)…</translation>
    </message>
    <message>
        <source>&amp;HTML Report…</source>
        <translation>HTML 报告(&amp;H)…</translation>
    </message>
    <message>
        <source>HTML reports</source>
        <translation>HTML 报告</translation>
    </message>
    <message>
        <source>&amp;CSV…</source>
        <translation>CSV(&amp;C)…</translation>
    </message>
    <message>
        <source>CSV files</source>
        <translation>CSV 文件</translation>
    </message>
    <message>
        <source>J&amp;Unit XML…</source>
        <translation>JUnit XML(&amp;U)…</translation>
    </message>
    <message>
        <source>JUnit reports</source>
        <translation>JUnit 报告</translation>
    </message>
    <message>
        <source>These &amp;Plots as PNG…</source>
        <translation>当前图表存为 PNG(&amp;P)…</translation>
    </message>
    <message>
        <source>Open Result</source>
        <translation>打开结果</translation>
    </message>
    <message>
        <source>Export Result</source>
        <translation>导出结果</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Opening %1…</source>
        <translation>正在打开 %1…</translation>
    </message>
    <message>
        <source>Exporting to %1…</source>
        <translation>正在导出到 %1…</translation>
    </message>
    <message>
        <source>Exported to %1</source>
        <translation>已导出到 %1</translation>
    </message>
    <message>
        <source>C&amp;omparison as HTML…</source>
        <translation>对比导出为 HTML(&amp;O)…</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ResultTabs</name>
    <message>
        <source>Views of the run</source>
        <translation>本次运行的视图</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>梯度压测</translation>
    </message>
    <message>
        <source>Checker</source>
        <translation>校验器</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Watchdog</source>
        <translation>看门狗</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>No holds are recorded</source>
        <translation>没有持有记录</translation>
    </message>
    <message>
        <source>Hot keys</source>
        <translation>热点键</translation>
    </message>
    <message>
        <source>No keys are recorded</source>
        <translation>没有键的记录</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>No findings</source>
        <translation>未发现问题</translation>
    </message>
    <message>
        <source>Figures</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>A is %1, and B is %2.</source>
        <translation>A 是“%1”，B 是“%2”。</translation>
    </message>
    <message>
        <source>&amp;Next Tab</source>
        <translation>下一个标签页(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous Tab</source>
        <translation>上一个标签页(&amp;P)</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Reset Zoom</source>
        <translation>重置缩放(&amp;R)</translation>
    </message>
    <message>
        <source>Findings (%1)</source>
        <translation>问题（%1）</translation>
    </message>
    <message>
        <source>Reset zoom</source>
        <translation>重置缩放</translation>
    </message>
    <message>
        <source>Drag to zoom</source>
        <translation>拖动可缩放</translation>
    </message>
    <message>
        <source>They appear once a lock has been taken.</source>
        <translation>有过加锁之后才会显示。</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>追踪</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>极限</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ResultView</name>
    <message>
        <source>Rerun as &amp;Advised</source>
        <translation>按建议重跑(&amp;A)</translation>
    </message>
    <message>
        <source>Edit This &amp;Scenario</source>
        <translation>将其场景填入表单(&amp;S)</translation>
    </message>
    <message>
        <source>Progress of the run</source>
        <translation>运行进度</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Start it to plot latency, throughput and renewals as they happen.</source>
        <translation>开始后将实时绘制延迟、吞吐量和续期。</translation>
    </message>
    <message>
        <source>No run yet</source>
        <translation>尚未运行</translation>
    </message>
    <message>
        <source>Sweep %1</source>
        <translation>梯度压测 %1</translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation>运行 %1</translation>
    </message>
    <message>
        <source>%1
The faint lines are %2.</source>
        <translation>%1
浅色线条是“%2”。</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>Wait p99</source>
        <translation>加锁 p99</translation>
    </message>
    <message>
        <source>Unfinished</source>
        <translation>未完成</translation>
    </message>
    <message>
        <source>Waiting now</source>
        <translation>正在等待</translation>
    </message>
    <message>
        <source>Renewals</source>
        <translation>续期</translation>
    </message>
    <message>
        <source>Leases lost</source>
        <translation>租约丢失</translation>
    </message>
    <message>
        <source>Violations</source>
        <translation>互斥违规</translation>
    </message>
    <message>
        <source>Trace %1</source>
        <translation>追踪 %1</translation>
    </message>
    <message>
        <source>Make a Load Te&amp;st from This</source>
        <translation>据此生成压测(&amp;S)</translation>
    </message>
    <message>
        <source>To see what happens at more traffic, imitate these clients and raise their rate.</source>
        <translation>想知道流量更大时会怎样，可以模仿这些客户端并提高其速率。</translation>
    </message>
    <message>
        <source>Make a load test from this</source>
        <translation>据此生成压测</translation>
    </message>
    <message>
        <source>The load test is in the form. Start it, and its plots are laid over this trace.</source>
        <translation>压测已填入表单。开始运行后，其图表会叠加在这次追踪之上。</translation>
    </message>
    <message>
        <source>Search %1</source>
        <translation>搜索 %1</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::RuleDialog</name>
    <message>
        <source>Treat these keys as locks?</source>
        <translation>要将这些键视为锁吗？</translation>
    </message>
    <message>
        <source>&amp;Names</source>
        <translation>名称(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;They are</source>
        <translation>它们是(&amp;T)</translation>
    </message>
    <message>
        <source>Strings that you call locks are listed, checked and released like any other lock, on every server. Redisson&apos;s locks need no rule.</source>
        <translation>被你指定为锁的字符串，在所有服务器上都会像其他锁一样被列出、检查和释放。Redisson 的锁不需要规则。</translation>
    </message>
    <message>
        <source>Saved in</source>
        <translation>保存位置</translation>
    </message>
    <message>
        <source>Locks, whose value is the owner</source>
        <translation>锁，其值为所有者</translation>
    </message>
    <message>
        <source>Not locks: never list them</source>
        <translation>不是锁：永不列出</translation>
    </message>
    <message>
        <source>them</source>
        <translation>它们</translation>
    </message>
    <message>
        <source>Never list %1</source>
        <translation>永不列出 %1</translation>
    </message>
    <message>
        <source>Treat %1 as locks</source>
        <translation>将 %1 视为锁</translation>
    </message>
    <message>
        <source>What the rule matches</source>
        <translation>规则匹配的内容</translation>
    </message>
    <message>
        <source>What it matches is shown here.</source>
        <translation>匹配的内容会显示在这里。</translation>
    </message>
    <message>
        <source>Looking for what it matches…</source>
        <translation>正在查找匹配的内容…</translation>
    </message>
    <message>
        <source>Are these locks held long by design?</source>
        <translation>这些锁是有意长期持有的吗？</translation>
    </message>
    <message>
        <source>A long hold or a long wait, as in leader election, then makes none of them stuck, on any server. A dead holder still does.</source>
        <translation>此后在任何服务器上，长期持有或长期等待（如领导者选举）都不会使它们算作卡住。持有者终止时仍然算。</translation>
    </message>
    <message>
        <source>Locks that are held long by design</source>
        <translation>有意长期持有的锁</translation>
    </message>
    <message>
        <source>Mark %1</source>
        <translation>标记 %1</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::RunStrip</name>
    <message>
        <source>Runs</source>
        <translation>历次运行</translation>
    </message>
    <message>
        <source>&amp;Earlier Run</source>
        <translation>上一次运行(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Later Run</source>
        <translation>下一次运行(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Compare with the Run Before</source>
        <translation>与上一次运行对比(&amp;C)</translation>
    </message>
    <message>
        <source>The run to compare with</source>
        <translation>用于对比的运行</translation>
    </message>
    <message>
        <source>The other run is drawn faintly behind this one.</source>
        <translation>另一次运行会以浅色画在背景中。</translation>
    </message>
    <message>
        <source>No comparison</source>
        <translation>不对比</translation>
    </message>
    <message>
        <source>%1 · %2</source>
        <translation>%1 · %2</translation>
    </message>
    <message>
        <source>Compared with %1</source>
        <translation>对比：%1</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::SavedList</name>
    <message>
        <source>Saved connections</source>
        <translation>已保存的连接</translation>
    </message>
    <message>
        <source>New connection</source>
        <translation>新建连接</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ScenarioForm</name>
    <message>
        <source>Parts of the scenario</source>
        <translation>场景的各部分</translation>
    </message>
    <message>
        <source>Groups of contenders</source>
        <translation>竞争者组</translation>
    </message>
    <message>
        <source>Add a group</source>
        <translation>添加组</translation>
    </message>
    <message>
        <source>Remove this group and its faults</source>
        <translation>移除此组及其故障</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>负载</translation>
    </message>
    <message>
        <source>Faults</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>Thresholds</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>A run fails if it misses one of these, and on any violation.</source>
        <translation>任何一项未达标，或出现任何互斥违规，运行即为失败。</translation>
    </message>
    <message>
        <source>group %1</source>
        <translation>第 %1 组</translation>
    </message>
    <message>
        <source>Faults (%1)</source>
        <translation>故障（%1）</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Fault %1: %2</source>
        <translation>故障 %1：%2</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>极限</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Whose thresholds</source>
        <translation>阈值的适用范围</translation>
    </message>
    <message>
        <source>Read from a configuration…</source>
        <translation>从配置文件读取…</translation>
    </message>
    <message>
        <source>Redisson’s client</source>
        <translation>Redisson 客户端</translation>
    </message>
    <message>
        <source>Stop when a shared server slows down</source>
        <translation>共享服务器变慢时停止</translation>
    </message>
    <message>
        <source>Read Redisson’s Settings</source>
        <translation>读取 Redisson 的设置</translation>
    </message>
    <message>
        <source>Configuration files</source>
        <translation>配置文件</translation>
    </message>
    <message>
        <source>%1 keeps Redisson’s defaults.</source>
        <translation>%1 沿用 Redisson 的默认值。</translation>
    </message>
    <message>
        <source>Read from %1.</source>
        <translation>已从 %1 读取。</translation>
    </message>
    <message>
        <source>For the whole run</source>
        <translation>整次运行</translation>
    </message>
    <message>
        <source>For “%1” alone</source>
        <translation>仅“%1”</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ScenarioPanel</name>
    <message>
        <source>&amp;Open Scenario…</source>
        <translation>打开场景(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Save Scenario As…</source>
        <translation>场景另存为(&amp;S)…</translation>
    </message>
    <message>
        <source>Scenario</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Open Scenario</source>
        <translation>打开场景</translation>
    </message>
    <message>
        <source>Scenarios</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>Save Scenario</source>
        <translation>保存场景</translation>
    </message>
    <message>
        <source>%1 (edited)</source>
        <translation>%1（已修改）</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::SearchBar</name>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Searches holders, queues and history. Enter looks up an exact name.</source>
        <translation>搜索持有者、队列和历史记录。按 Enter 可精确查找名称。</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Group by</source>
        <translation>分组方式</translation>
    </message>
    <message>
        <source>Not grouped</source>
        <translation>不分组</translation>
    </message>
    <message>
        <source>Group by pattern</source>
        <translation>按模式分组</translation>
    </message>
    <message>
        <source>Group by Name &amp;Pattern</source>
        <translation>按名称模式分组(&amp;P)</translation>
    </message>
    <message>
        <source>Group by client</source>
        <translation>按客户端分组</translation>
    </message>
    <message>
        <source>Group by &amp;Client</source>
        <translation>按客户端分组(&amp;C)</translation>
    </message>
    <message>
        <source>Name, owner, or a pasted Redisson exception</source>
        <translation>名称、所有者，或粘贴的 Redisson 异常</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Session</name>
    <message>
        <source>Only the built-in lock rules are in use. %1</source>
        <translation>目前只使用内置的锁规则。%1</translation>
    </message>
    <message>
        <source>Sandbox</source>
        <translation>沙箱</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Finding out whether this server is saved as read-only…</source>
        <translation>正在确认此服务器是否已保存为只读…</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ShapePicker</name>
    <message>
        <source>As in the file</source>
        <translation>按文件原样</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::StackDialog</name>
    <message>
        <source>What is the holder doing?</source>
        <translation>持有者在做什么？</translation>
    </message>
    <message>
        <source>Paste a dump</source>
        <translation>粘贴转储</translation>
    </message>
    <message>
        <source>The holder’s stack</source>
        <translation>持有者的调用栈</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Not known yet. Find host tells.</source>
        <translation>尚不清楚。可用“查找主机”获知。</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Run “jstack PID” there, and paste or open what it prints. A dump does not say whose it is, so make sure of the process.</source>
        <translation>在该主机上运行“jstack PID”，然后粘贴或打开其输出。转储不会说明它属于哪个进程，请自行确认。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>&amp;Open a dump…</source>
        <translation>打开转储(&amp;O)…</translation>
    </message>
    <message>
        <source>Open a Thread Dump</source>
        <translation>打开线程转储</translation>
    </message>
    <message>
        <source>Thread dumps</source>
        <translation>线程转储</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::StatusBar</name>
    <message>
        <source>Scanning: %1 %</source>
        <translation>正在扫描：%1%</translation>
    </message>
    <message>
        <source>Scanning: %1 %, about %2 left</source>
        <translation>正在扫描：%1%，约剩 %2</translation>
    </message>
    <message>
        <source>A load test is running</source>
        <translation>压测正在运行</translation>
    </message>
    <message>
        <source>Progress of the scan</source>
        <translation>扫描进度</translation>
    </message>
    <message>
        <source>The commands that watching sends, and an estimate of the server&apos;s time that they take. A load test is not counted.</source>
        <translation>监视所发送的命令，以及它们占用服务器时间的估计值。不含压测。</translation>
    </message>
    <message>
        <source>No server</source>
        <translation>没有服务器</translation>
    </message>
    <message>
        <source>%1 · no data yet</source>
        <translation>%1 · 尚无数据</translation>
    </message>
    <message>
        <source>%1 · stale: last read %2 ago</source>
        <translation>%1 · 已过时：上次读取在 %2 前</translation>
    </message>
    <message>
        <source>%1 · partial: some locks cannot be read</source>
        <translation>%1 · 不完整：部分锁无法读取</translation>
    </message>
    <message>
        <source>%1 · live: all read in the last %2 s</source>
        <translation>%1 · 实时：最近 %2 s 内已全部读取</translation>
    </message>
    <message>
        <source>Start &amp;Scan</source>
        <translation>开始扫描(&amp;S)</translation>
    </message>
    <message>
        <source>Stop &amp;Scan</source>
        <translation>停止扫描(&amp;S)</translation>
    </message>
    <message>
        <source>Start scan</source>
        <translation>开始扫描</translation>
    </message>
    <message>
        <source>Stop scan</source>
        <translation>停止扫描</translation>
    </message>
    <message>
        <source>Scan stopped: new locks appear only if they have waiters</source>
        <translation>扫描已停止：新的锁只有在有等待者时才会出现</translation>
    </message>
    <message>
        <source>The last scan was incomplete</source>
        <translation>上次扫描未完成</translation>
    </message>
    <message>
        <source>All keys scanned, and watching for more</source>
        <translation>已扫描所有键，并持续监视</translation>
    </message>
    <message>
        <source>lockscope sends %1 commands/s, reduced for a slow server · about %2 % of a core</source>
        <translation>lockscope 每秒发送 %1 条命令（服务器较慢，已放缓） · 约占单核 %2%</translation>
    </message>
    <message>
        <source>lockscope sends %1 commands/s · about %2 % of a core</source>
        <translation>lockscope 每秒发送 %1 条命令 · 约占单核 %2%</translation>
    </message>
    <message>
        <source>A recording. No server is connected.</source>
        <translation>这是录制文件。未连接任何服务器。</translation>
    </message>
    <message>
        <source>The Locks page shows the past. %1 is still being watched.</source>
        <translation>锁页面显示的是过去。%1 仍在监视中。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::StepsView</name>
    <message>
        <source>%1 failed</source>
        <translation>%1：失败</translation>
    </message>
    <message>
        <source>Limited rights</source>
        <translation>权限受限</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::SummaryBar</name>
    <message>
        <source>All locks</source>
        <translation>所有锁</translation>
    </message>
    <message>
        <source>A verdict that needs attention, or one holder that has kept others waiting for 30 s.</source>
        <translation>判定需要关注，或同一持有者已让他人等待 30 秒。</translation>
    </message>
    <message>
        <source>Others wait for these, but not for long so far.</source>
        <translation>有人在等待这些锁，但目前时间不长。</translation>
    </message>
    <message>
        <source>Nobody waits for these, and nothing is wrong with their leases.</source>
        <translation>无人等待这些锁，其租期也没有问题。</translation>
    </message>
    <message>
        <source>It is too early to say, these are guesses, or they or their waiters cannot be seen.</source>
        <translation>尚无法判断、属于猜测，或看不到它们或其等待者。</translation>
    </message>
    <message>
        <source>1 warning</source>
        <translation>1 条警告</translation>
    </message>
    <message>
        <source>%1 warnings</source>
        <translation>%1 条警告</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::SweepForm</name>
    <message>
        <source>A key of the scenario file. group.0.threads is that of the first group only.</source>
        <translation>场景文件中的配置项。group.0.threads 只针对第一个组。</translation>
    </message>
    <message>
        <source>A list, 500,1000,2000, or a range with its step, 500..3000:500.</source>
        <translation>列表（500,1000,2000），或带步长的范围（500..3000:500）。</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>配置项</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>Runs the scenario at each value of one setting, and names the highest that passes.</source>
        <translation>对某个配置项的每个取值各运行一次场景，找出能通过的最高值。</translation>
    </message>
    <message>
        <source>How to find the limit</source>
        <translation>查找极限的方式</translation>
    </message>
    <message>
        <source>Find the limit</source>
        <translation>查找极限</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>梯度压测</translation>
    </message>
    <message>
        <source>Narrows a range down to where the scenario begins to fail, and repeats that with other seeds.</source>
        <translation>逐步缩小范围，找到场景开始失败之处，再用其他种子重复验证。</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>The lowest and the highest value, such as 10..500.</source>
        <translation>最小值和最大值，例如 10..500。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::SweepView</name>
    <message>
        <source>Steps of the sweep</source>
        <translation>梯度压测的各档</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::TargetBox</name>
    <message>
        <source>Where it runs</source>
        <translation>运行位置</translation>
    </message>
    <message>
        <source>On the sandbox</source>
        <translation>在沙箱上</translation>
    </message>
    <message>
        <source>On %1</source>
        <translation>在 %1 上</translation>
    </message>
    <message>
        <source>On the server</source>
        <translation>在服务器上</translation>
    </message>
    <message>
        <source>Connect to a server first, or use a sandbox.</source>
        <translation>请先连接服务器，或使用沙箱。</translation>
    </message>
    <message>
        <source>%1 Use a sandbox, or another connection.</source>
        <translation>%1 请使用沙箱或其他连接。</translation>
    </message>
    <message>
        <source>A separate sandbox has the scenario’s topology, and its nodes can be stopped, restarted and failed over. The Locks page does not show it.</source>
        <translation>独立沙箱采用场景中的拓扑，可对其节点执行停止、重启和故障转移。“锁”页不会显示它。</translation>
    </message>
    <message>
        <source>On a separate sandbox, which allows node faults</source>
        <translation>在独立沙箱上，可注入节点故障</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::TimelinePanel</name>
    <message>
        <source>Ti&amp;meline</source>
        <translation>时间线(&amp;M)</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Open Re&amp;cording…</source>
        <translation>打开录制文件(&amp;C)…</translation>
    </message>
    <message>
        <source>Incidents</source>
        <translation>事故</translation>
    </message>
    <message>
        <source>Open a recording</source>
        <translation>打开录制文件</translation>
    </message>
    <message>
        <source>Recordings</source>
        <translation>录制文件</translation>
    </message>
    <message>
        <source>The past</source>
        <translation>过去</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>现在</translation>
    </message>
    <message>
        <source>Close recording</source>
        <translation>关闭录制文件</translation>
    </message>
    <message>
        <source>Back to now</source>
        <translation>回到现在</translation>
    </message>
    <message>
        <source>Connect to a server, or open a recording.</source>
        <translation>请连接服务器，或打开录制文件。</translation>
    </message>
    <message>
        <source>Drag to a moment. Scroll to zoom.</source>
        <translation>拖动到某一时刻。滚动可缩放。</translation>
    </message>
    <message>
        <source>%1, only the names %2</source>
        <translation>%1，仅限名称 %2</translation>
    </message>
    <message>
        <source>Incidents: %1</source>
        <translation>事故：%1</translation>
    </message>
    <message>
        <source>Incidents: the latest %1</source>
        <translation>事故：最近 %1 起</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::TimelineView</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Stuck</source>
        <translation>卡住</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>%1, 0–%2</source>
        <translation>%1，0–%2</translation>
    </message>
    <message>
        <source>Nobody was watching</source>
        <translation>无人监视</translation>
    </message>
    <message>
        <source>The server could not be seen</source>
        <translation>看不到服务器</translation>
    </message>
    <message>
        <source>Stuck locks: %1 · Waiting processes: %2</source>
        <translation>卡住的锁：%1 · 等待的进程：%2</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::TraceView</name>
    <message>
        <source>Patterns</source>
        <translation>名称模式</translation>
    </message>
    <message>
        <source>Clients</source>
        <translation>客户端</translation>
    </message>
    <message>
        <source>Waiting at the end</source>
        <translation>结束时仍在等待</translation>
    </message>
    <message>
        <source>Opposite orders</source>
        <translation>加锁顺序相反</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>说明</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Tracing</name>
    <message>
        <source>Open a &amp;MONITOR Log…</source>
        <translation>打开 MONITOR 日志(&amp;M)…</translation>
    </message>
    <message>
        <source>Open a MONITOR log</source>
        <translation>打开 MONITOR 日志</translation>
    </message>
    <message>
        <source>Open a MONITOR Log</source>
        <translation>打开 MONITOR 日志</translation>
    </message>
    <message>
        <source>MONITOR logs</source>
        <translation>MONITOR 日志</translation>
    </message>
    <message>
        <source>Stop the T&amp;race</source>
        <translation>停止追踪(&amp;R)</translation>
    </message>
    <message>
        <source>T&amp;race…</source>
        <translation>追踪(&amp;R)…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Trace…</source>
        <translation>追踪…</translation>
    </message>
    <message>
        <source>Listen with MONITOR, to find hosts, deadlocks and what the locks cost</source>
        <translation>用 MONITOR 监听，以找出主机、死锁和锁的开销</translation>
    </message>
    <message>
        <source>Run MONITOR on this server?</source>
        <translation>在这台服务器上运行 MONITOR？</translation>
    </message>
    <message>
        <source>Run MONITOR</source>
        <translation>运行 MONITOR</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Measuring how busy the server is…</source>
        <translation>正在测量服务器的繁忙程度…</translation>
    </message>
    <message>
        <source>for that long</source>
        <translation>（时长如上）</translation>
    </message>
    <message>
        <source>&amp;For</source>
        <translation>时长(&amp;F)</translation>
    </message>
    <message>
        <source>Reading %1…</source>
        <translation>正在读取 %1…</translation>
    </message>
    <message>
        <source>The holder of %1: %2</source>
        <translation>%1 的持有者：%2</translation>
    </message>
    <message>
        <source>Waiting for the next renewal of %1…</source>
        <translation>正在等待 %1 的下一次续期…</translation>
    </message>
    <message>
        <source>Tracing: %1 left</source>
        <translation>追踪中：还剩 %1</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::WatchBar</name>
    <message>
        <source>&amp;Keep Watching</source>
        <translation>持续监视(&amp;K)</translation>
    </message>
    <message>
        <source>Watching</source>
        <translation>监视中</translation>
    </message>
    <message>
        <source>Save a connection first</source>
        <translation>请先保存一个连接</translation>
    </message>
    <message>
        <source>%1 · %2</source>
        <translation>%1 · %2</translation>
    </message>
</context>
<context>
    <name>scenarios</name>
    <message>
        <source>One fair lock</source>
        <translation>一把公平锁</translation>
    </message>
    <message>
        <source>Fenced locks</source>
        <translation>栅栏锁</translation>
    </message>
    <message>
        <source>Flash sale: can MultiLocks over 3 of 500 items carry 2,000 orders a second?</source>
        <translation>秒杀：每单用联锁锁住 500 件商品中的 3 件，能否承载每秒 2,000 单？</translation>
    </message>
    <message>
        <source>One hot lock</source>
        <translation>一把热点锁</translation>
    </message>
    <message>
        <source>MultiLocks in random order</source>
        <translation>顺序随机的联锁</translation>
    </message>
    <message>
        <source>Transfers between accounts</source>
        <translation>账户间转账</translation>
    </message>
    <message>
        <source>Readers beside writers</source>
        <translation>读写并存</translation>
    </message>
    <message>
        <source>RedLock over five servers</source>
        <translation>五台服务器上的红锁</translation>
    </message>
    <message>
        <source>Sample locks</source>
        <translation>示例锁</translation>
    </message>
    <message>
        <source>Spin locks</source>
        <translation>自旋锁</translation>
    </message>
    <message>
        <source>No lock at all</source>
        <translation>完全不加锁</translation>
    </message>
    <message>
        <source>Lesson: GET, compare, DEL</source>
        <translation>课程：GET、比较、DEL</translation>
    </message>
    <message>
        <source>Lesson: an explicit lease</source>
        <translation>课程：指定租约</translation>
    </message>
    <message>
        <source>Lesson: a failover</source>
        <translation>课程：故障转移</translation>
    </message>
    <message>
        <source>Lesson: fencing tokens</source>
        <translation>课程：栅栏令牌</translation>
    </message>
    <message>
        <source>Lesson: a mutex in each process</source>
        <translation>课程：每个进程一把本地锁</translation>
    </message>
    <message>
        <source>Lesson: release in a script</source>
        <translation>课程：用脚本释放</translation>
    </message>
    <message>
        <source>Lesson: MultiLocks in opposite orders</source>
        <translation>课程：顺序相反的联锁</translation>
    </message>
    <message>
        <source>Lesson: SETNX with no finally</source>
        <translation>课程：没有 finally 的 SETNX</translation>
    </message>
    <message>
        <source>Lesson: no lock</source>
        <translation>课程：不加锁</translation>
    </message>
    <message>
        <source>Lesson: a paused holder</source>
        <translation>课程：持有者暂停</translation>
    </message>
    <message>
        <source>Lesson: RedLock</source>
        <translation>课程：红锁</translation>
    </message>
    <message>
        <source>Lesson: a leaked re-entry</source>
        <translation>课程：重入泄漏</translation>
    </message>
    <message>
        <source>Lesson: a scheduled job</source>
        <translation>课程：定时任务</translation>
    </message>
    <message>
        <source>Lesson: SET NX PX and a plain DEL</source>
        <translation>课程：SET NX PX 加直接 DEL</translation>
    </message>
    <message>
        <source>Lesson: SETNX, then EXPIRE</source>
        <translation>课程：先 SETNX 再 EXPIRE</translation>
    </message>
    <message>
        <source>Lesson: SETNX with no expiry</source>
        <translation>课程：没有过期时间的 SETNX</translation>
    </message>
    <message>
        <source>Lesson: release in a transaction</source>
        <translation>课程：用事务释放</translation>
    </message>
    <message>
        <source>Lesson: the watchdog</source>
        <translation>课程：看门狗</translation>
    </message>
    <message>
        <source>Lesson: nested locks in opposite orders</source>
        <translation>课程：顺序相反的嵌套锁</translation>
    </message>
    <message>
        <source>Checkout with nested locks</source>
        <translation>带嵌套锁的结算</translation>
    </message>
</context>
</TS>
