<#macro row zone parity>
  <tr class="${parity}"><td>${zone.name?cap_first}<td>${zone.target?string("0.0")} &deg;C<td><#if zone.target gt 21>warm<#else>cool</#if>
</#macro>
<h1>${zones?size} zones</h1>
<table>
<#list zones?sort_by("target") as zone>
  <@row zone zone?item_parity/>
</#list>
</table>
