-- Drives `puzc lsp` from headless Neovim, set up by editors/neovim.lua. `.ci/editors` runs it in an empty folder.

local function same(found, wanted)
  assert(vim.deep_equal(found, wanted), "found " .. vim.inspect(found) .. ", not " .. vim.inspect(wanted))
end

local function write(lines)
  vim.api.nvim_buf_set_lines(0, 0, -1, true, lines)
end

-- Waits for diagnostics with these words, and gives the text under each.
local function marked(words)
  local texts
  local function has_come()
    texts = {}
    for _, found in ipairs(vim.diagnostic.get(0)) do
      if found.message:find(words, 1, true) then
        table.insert(texts, vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col))
      end
    end
    return #texts > 0
  end
  assert(vim.wait(30000, has_come), "no diagnostic says: " .. words .. "\n" .. vim.inspect(vim.diagnostic.get(0)))
  return texts
end

-- Asks with the cursor on the last character of a pattern.
local function ask(method, pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "ce") > 0, pattern)
  local place = vim.lsp.util.make_position_params(0, "utf-16")
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, place, 30000)))
  return reply.result
end

local function run()
  vim.fn.writefile({ "# 😀 Is above eight.", 'let face = "😀"; rule big(n) { n > 8 }' }, "règles.puz")
  vim.cmd("edit main.puz")

  write({ 'title("😀 数独"); var größe in 1..9; grösse = 1' })
  same(marked("is not declared"), { "grösse" })

  write({ 'use "règles.puz"', "var größe in 1..9", "big(größe)" })
  same(marked("One solution."), { "use" })
  local place = ask("definition", "big")
  same(vim.fn.fnamemodify(vim.uri_to_fname(place.uri), ":t"), "règles.puz")
  same(place.range.start, { line = 1, character = 22 })

  write({ "sudoku {", "1 . . 1", ". . . .", ". 2 . .", ". . . .", "}" })
  same(marked("clues clash"), { "1", "1" })
  marked("No solution.")

  write({ "sudoku(size: 4)", "thermo(r1c1..r1c3)", "cage(" })
  marked("never closed")
  assert(ask("hover", "thermo").contents.value:find("bulb"))
  local offered = vim.tbl_filter(function(item)
    return item.label == "cage"
  end, ask("completion", "cage"))
  assert(offered[1].detail:find("cage(total", 1, true), offered[1].detail)

  write({ "var y in 2..10^30; var z in 2..10^30; y * z = (10^29 + 319) * (10^29 + 379)" })
  vim.wait(1000)
  write({ "SEND + MORE = MONEY", "M = 1" })
  same(marked("could go"), { "M = 1" })
end

local passed, failure = xpcall(run, debug.traceback)
io.stdout:write(passed and "ok: Neovim\n" or failure .. "\n")
vim.cmd(passed and "qall!" or "cquit!")
