-- puzc for Neovim. Copy this file to ~/.config/nvim/plugin/puzc.lua.
local server = { name = "puzc", cmd = { "puzc", "lsp" } }
local client

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.puz",
  callback = function(event)
    vim.bo.filetype = "puz"
    vim.bo.commentstring = "# %s"
    if vim.lsp.start then
      vim.lsp.start(server)
    else -- Neovim 0.7
      client = client or vim.lsp.start_client(server)
      vim.lsp.buf_attach_client(event.buf, client)
    end
  end,
})
