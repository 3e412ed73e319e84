/** Whether `encryptedStore` wrote this payload or state, in any version of its format. No JSON starts so. */
export function isEncrypted(text: string): boolean {
  return /^tle\d+\./.test(text);
}
