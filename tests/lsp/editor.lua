-- What the scenarios of neovim_test.cpp do to a headless Neovim, which has the documented set-up.
local editor = { published = {} }
local patience = 120000

local publish = vim.lsp.handlers["textDocument/publishDiagnostics"]
vim.lsp.handlers["textDocument/publishDiagnostics"] = function(error, result, context)
  table.insert(editor.published, result)
  publish(error, result, context)
end

vim.o.swapfile = false
vim.cmd("filetype on")
dofile(vim.env.REPOSITORY .. "/editors/neovim.lua")

function editor.await(condition, describe)
  if not vim.wait(patience, condition, 10) then
    error("gave up waiting: " .. describe(), 3)
  end
end

function editor.client()
  return vim.lsp.get_clients({ name = "cudalint", bufnr = 0 })[1]
end

function editor.open(name)
  vim.cmd.edit(vim.fn.fnameescape(name))
  editor.await(editor.client, function() return "no server started" end)
end

function editor.set_line(number, text)
  vim.api.nvim_buf_set_lines(0, number - 1, number, false, { text })
end

function editor.line(number)
  return vim.fn.getline(number)
end

function editor.equal(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

function editor.contains(text, part)
  if not text:find(part, 1, true) then
    error(("expected %q in %q"):format(part, text), 2)
  end
end

local function is_checked()
  local uri, version = vim.uri_from_bufnr(0), vim.lsp.util.buf_versions[vim.fn.bufnr()]
  return vim.iter(editor.published):any(function(each)
    return each.uri == uri and each.version == version
  end)
end

local function findings()
  return vim.diagnostic.get(0, { severity = { min = vim.diagnostic.severity.WARN } })
end

function editor.hints()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.HINT })
end

local function shown()
  local lines = vim.tbl_map(function(each)
    return ("%d %s"):format(each.lnum + 1, each.code or "unchecked")
  end, findings())
  table.sort(lines)
  return lines
end

-- Waits until the buffer's present text shows these, each as "LINE RULE", and gives the first.
function editor.expect(expected)
  editor.await(function() return is_checked() and vim.deep_equal(shown(), expected) end, function()
    return ("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(vim.diagnostic.get(0)))
  end)
  return findings()[1]
end

-- Runs the editor's own command, and picks from its menu the action whose title has `words`.
function editor.act(line, words, options)
  local before, titles = vim.b.changedtick, {}
  vim.api.nvim_win_set_cursor(0, { line, 0 })
  vim.ui.select = function(choices, _, choose)
    titles = vim.tbl_map(function(each) return each.action.title end, choices)
    choose(vim.iter(choices):find(function(each) return each.action.title:find(words, 1, true) end))
  end
  vim.lsp.buf.code_action(options)
  editor.await(function() return vim.b.changedtick ~= before or #titles > 0 end, function()
    return "no action was offered"
  end)
  assert(vim.b.changedtick ~= before, ("no %q in %s"):format(words, vim.inspect(titles)))
end

function editor.hover(line, word)
  vim.api.nvim_win_set_cursor(0, { line, editor.line(line):find(word, 1, true) - 1 })
  local client = editor.client()
  local position = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local result = client:request_sync("textDocument/hover", position, patience, 0).result
  return result and result.contents.value
end

-- The server's process, as Neovim's only child.
function editor.server()
  return vim.api.nvim_get_proc_children(vim.fn.getpid())[1]
end

function editor.await_worker()
  local worker
  editor.await(function()
    worker = vim.api.nvim_get_proc_children(editor.server())[1]
    return worker ~= nil
  end, function() return "no worker started" end)
  return worker
end

return editor
