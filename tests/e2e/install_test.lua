-- Ghost installed outside the checkout, in each way, and then used as a newcomer would.
local e2e = require "e2e"

if e2e.sanitized then e2e.skip("installing is slow, and the same with sanitizers") end

local build = e2e.ghost:match("^(.*)/")

local function use_installed(prefix)
  local home = e2e.folder({}, "home")
  local function sh(command)
    return e2e.shell(("PATH=%s/bin:$PATH; %s"):format(prefix, command), home)
  end
  e2e.equal(sh("command -v ghost"), prefix .. "/bin/ghost\n")
  sh("ghost new mine && ghost run mine --headless --ticks 5 && ghost check mine")
  e2e.contains(sh("ghost test mine"), "2 passed")
  sh("ghost export mine -o friend/mine && rm -r mine")
  sh("friend/mine --headless --ticks 1 --screenshot shot.png")
  e2e.equal(e2e.image(home .. "/shot.png"):pixel(600, 300), 255)

  local share = prefix .. "/share/"
  sh("ghost run " .. share .. "ghost/games/sinball --headless --ticks 5")
  e2e.contains(e2e.read(share .. "man/man1/ghost.1"), "ghost export")
  e2e.contains(e2e.read(share .. "bash-completion/completions/ghost"), "--encrypt")
  e2e.contains(sh("cat " .. share .. "zsh/*/_ghost"), "#compdef ghost")
  e2e.contains(e2e.read(share .. "ghost/definitions/ghost.lua"), "function ghost.render.rect(")
  e2e.contains(e2e.read(share .. "doc/ghost/reference.md"), "## ghost.render")
  e2e.contains(e2e.read(share .. "doc/ghost/shipping.md"), "ghost export")
end

e2e.case("from the Debian package", function()
  local folder = e2e.folder({}, "package")
  e2e.ok { program = "cpack", "--config", build .. "/CPackConfig.cmake", "-B", folder }
  local depends = e2e.shell("dpkg-deb --field ghost_*.deb Depends", folder)
  for _, package in ipairs { "libc6", "libsdl2-2.0-0", "libphysfs1", "libgl1" } do
    e2e.contains(depends, package)
  end
  e2e.lacks(depends, "-dev")
  e2e.shell("dpkg-deb -x ghost_*.deb root", folder)
  assert(e2e.exists(folder .. "/root/usr/share/zsh/vendor-completions/_ghost"))
  use_installed(folder .. "/root/usr")
end)

-- The repository is made from the working tree, so that changes are tested before their commit.
-- Without optimisation and tests, the build costs a small part of a full one.
e2e.case("from a clone, which is then deleted", function()
  local folder, origin = e2e.folder({}, "clone"), e2e.folder({}, "origin")
  e2e.shell(([[unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
    git init -q ORIGIN && export GIT_DIR=ORIGIN/.git GIT_WORK_TREE=. && git add -A &&
    git -c user.name=test -c user.email=test@example.com commit -qm "The working tree"]])
    :gsub("ORIGIN", origin), e2e.root)
  local cache = e2e.read(build .. "/CMakeCache.txt"):match("\nGHOST_CACHE:%u+=([^\n]+)") -- To download nothing.
  e2e.shell(([[git clone -q file://%s source &&
    cmake -S source -B source/build -G Ninja -DGHOST_TESTS=OFF -DCMAKE_BUILD_TYPE=None -DGHOST_CACHE=%s &&
    cmake --build source/build --parallel 2 &&
    cmake --install source/build --prefix "$PWD/prefix" && rm -rf source]]):format(origin, e2e.quote(cache)), folder)
  use_installed(folder .. "/prefix")
end)

e2e.finish()
